# A short seeded pass of amc-stress with each stepper. The monkey is cheap, and gets more rounds.
foreach(stepper tuned stock)
  add_test(NAME stress.all.${stepper}
    COMMAND amc-stress --quick --rounds 1 --seed 1 --stepper ${stepper})
  add_test(NAME stress.monkey.${stepper}
    COMMAND amc-stress --quick --rounds 8 --seed 2 --stepper ${stepper} --scenario monkey)
endforeach()
