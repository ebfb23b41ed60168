add_library(simulation OBJECT goods.c machines.c main.c oracle.c players.c world.c)
target_link_libraries(simulation PUBLIC game PkgConfig::sodium)
add_executable(market-simulation)
target_link_libraries(market-simulation PRIVATE simulation)

if(GRISTMILL_SANITIZE OR GRISTMILL_LUAJIT)
  add_test(NAME market_simulation COMMAND market-simulation 200)
  return()
endif()
add_test(NAME market_simulation COMMAND market-simulation 3000)

# The same simulation with one bug put into one file of the protocol. Its test passes when a seed fails.
function(mutant name file right wrong)
  set(original ${PROJECT_SOURCE_DIR}/core/game/market/protocol/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original})
  file(READ ${original} source)
  string(REPLACE "${right}" "${wrong}" mutated "${source}")
  if(mutated STREQUAL source)
    message(FATAL_ERROR "The mutant ${name} no longer fits ${file}")
  endif()
  file(GENERATE OUTPUT ${name}.c CONTENT "${mutated}")
  add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  target_link_libraries(${name} PRIVATE simulation)
  target_compile_options(${name} PRIVATE -w)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME mutant_${name} COMMAND ${name} 3000)
  set_tests_properties(mutant_${name} PROPERTIES PASS_REGULAR_EXPRESSION "seed [0-9]+ failed")
endfunction()

mutant(missing_tombstone books.c "*outcome = outcome_read(row);"
  "*outcome = outcome_read(outcome_read(row).decision == TOMBSTONED ? V_NULL : row);")
mutant(sells_twice books.c "text_equal(value_as_text(custody), id)" "outcome.listing.uid")
mutant(seller_not_told books.c "if (!text_equal(outcome->by.home, outcome->listing.seller.home))" "if (false)")
mutant(time_out_releases sync.c "value_push(arena, &intents, intent_write(arena, &intent));"
  "if (intent.give_up) TRY(pending_end(home, &intent, &(Outcome){.decision = TOMBSTONED}));
   else value_push(arena, &intents, intent_write(arena, &intent));")
mutant(mail_applied_twice sync.c "if (!heard.token) {" "if (true) {")
mutant(old_epoch_served service.c "(epoch && epoch != current)" "false")
mutant(restored_exchange_open service.c " || !text_equal(directory->restore, value_as_text(visit->restore))" "")
mutant(rebuilt_log_skipped service.c "same_log ? " "true ? ")
mutant(hold_kept pending.c "if (intent->price && !done)" "if (false)")
mutant(old_mail_moves_golem mail.c "if (outcome_hop(outcome) <= provenance.hop)" "if (false)")
mutant(fee_not_taken mail.c "TRY(ledger_burn(tx, PAYOUTS, CASH, outcome->fee, FLOW_FEE));"
  "TRY(ledger_move(tx, PAYOUTS, seller, CASH, outcome->fee));")
