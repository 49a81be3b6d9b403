# One small program each, on public headers alone.
amc_add_program(hello amc::core)
amc_add_program(managers amc::core)
amc_add_program(playground amc::physics amc::render)
