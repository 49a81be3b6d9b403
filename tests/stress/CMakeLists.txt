# A short seeded pass of amc-stress with each step. The monkey is cheap, and gets more rounds.
foreach(step tuned stock substeps)
  set(option --stepper ${step})
  if(step STREQUAL substeps)
    set(option --substeps 4)
  endif()
  add_test(NAME stress.all.${step} COMMAND amc-stress --quick --rounds 1 --seed 1 ${option})
  add_test(NAME stress.monkey.${step}
    COMMAND amc-stress --quick --rounds 8 --seed 2 ${option} --scenario monkey)
endforeach()
set_tests_properties(stress.monkey.tuned stress.monkey.substeps PROPERTIES
                     FAIL_REGULAR_EXPRESSION "and 0 re-runs compared")
# With these, a headless Application's sounds reach the mixer and its thread.
if(TARGET amc::audio AND NOT WIN32)
  set_property(TEST stress.monkey.tuned PROPERTY ENVIRONMENT
               SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=/dev/null SDL_DISKAUDIODELAY=1)
endif()
