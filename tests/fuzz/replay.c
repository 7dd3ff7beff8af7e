/* Stands in for libFuzzer's main: runs a target on each file named. */
#include "fuzz/fuzz.h"
#include "support/tree.h"

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        Str input = scratch_read(STR(""), str_of(argv[i]));
        puts(argv[i]);
        fflush(stdout);
        LLVMFuzzerTestOneInput((const uint8_t *)input.data, input.len);
    }
    return argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
