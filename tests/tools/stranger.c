/* A program that is not built on amc. Given an argument, it never ends. */
int main(int argc, char **argv) {
    (void)argv;
    for (volatile int count = argc; count > 1;) continue;
    return 0;
}
