/* The servers, the database and the wires between them, with all that can go wrong there. A home is only named where
 * the step concerns one. */
#pragma once

#include "world.h"

/* The home sends its next message, unless it is waiting. */
void machines_send(Server *server);
/* The packet reaches the exchange or its home. With `crash`, that dies before its transaction is durable. */
void machines_deliver(World *world, size_t packet, bool crash);
void machines_drop(World *world, size_t packet);
void machines_repeat(World *world, size_t packet);
/* A message there and back, with nothing going wrong. */
void machines_converse(Server *server);

void machines_crash(Server *server);
void machines_back_up_home(Server *server);
/* Unless `announced`, somebody has just copied an old data folder back. */
void machines_restore_home(Server *server, bool announced);
void machines_back_up_exchange(World *world);
/* Nobody is told, and the servers may be in the midst of anything, restores of their own included. */
void machines_restore_exchange(World *world);
void machines_restart_exchange(World *world);
/* This server's admin stops the exchange from waiting for another, which is not really gone. */
void machines_give_up_on(Server *server, const Server *other);
/* Applies some of the mail that an answer has left unread. */
void machines_read(Server *server, uint32_t most);
