/* A git.exe for the tests under wine, which hands its work to this machine's git. Wine gives a Unix
 * program no pipes, so the output goes through files. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

typedef int(WINAPI *SpawnUnix)(char *const *arguments, int waits);

enum { MOST_WORDS = 4096, WORD_BYTES = 4096, NAME_BYTES = 64 };

/* Wine's drive Z is the machine's root. */
static char *unix_word(const wchar_t *wide) {
    char word[WORD_BYTES] = {0};
    WideCharToMultiByte(CP_UTF8, 0, wcsncmp(wide, L"Z:/", 3) ? wide : wide + 2, -1, word,
                        WORD_BYTES, NULL, NULL);
    return _strdup(word);
}

static void pass_on(const char *path, FILE *stream) {
    _setmode(_fileno(stream), _O_BINARY);
    FILE *file = fopen(path, "rb");
    if (!file)
        return;
    for (int c; (c = fgetc(file)) != EOF;)
        fputc(c, stream);
    fclose(file);
    remove(path);
}

int main(void) {
    char output[NAME_BYTES];
    char messages[NAME_BYTES];
    snprintf(output, sizeof output, "Z:/tmp/adrfix-git-%lu.out", GetCurrentProcessId());
    snprintf(messages, sizeof messages, "Z:/tmp/adrfix-git-%lu.err", GetCurrentProcessId());
    static char *words[MOST_WORDS] = {
        "/bin/sh", "-c", "out=$1 err=$2; shift 2; exec git \"$@\" >\"$out\" 2>\"$err\"", "sh"};
    size_t count = 4;
    words[count++] = output + 2;
    words[count++] = messages + 2;
    int given = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &given);
    for (int i = 1; i < given && count + 1 < MOST_WORDS; i++)
        words[count++] = unix_word(wide[i]);
    SpawnUnix spawn =
        (SpawnUnix)(void *)GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
    int status = spawn(words, TRUE);
    pass_on(output, stdout);
    pass_on(messages, stderr);
    return status;
}
