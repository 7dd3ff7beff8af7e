/* Repairs the records at a path, through the public header alone. */
#include <adrfix/adrfix.h>
#include <stdio.h>

int main(int argc, char **argv) {
    adrfix *run = adrfix_new();
    adrfix_set(run, ADRFIX_PATH, argc > 1 ? argv[1] : ".");
    bool ok = adrfix_write(run);
    fputs(adrfix_error(run), stderr);
    adrfix_free(run);
    return !ok;
}
