/* Binds the protocol to the game: golems, mailboxes, accounts, replies and events. */
#pragma once

#include "game/market/protocol/home.h"
#include "kernel/host.h"

/* It lasts as long as `call`, which for an audit may have nothing but `tx` and `arena`. */
Status goods_home(Call *call, Home *home);
