# The measuring programs, and the scenes that they share with the tests.
