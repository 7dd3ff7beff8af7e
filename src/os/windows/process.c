#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>

#include "base/buf.h"
#include "base/path.h"
#include "os/system.h"
#include "os/windows/win32.h"

#include <shellapi.h>

static UINT console_code_page;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(console_code_page);
}

char **process_start(Arena *arena, int *argc, char **argv) {
    FILE *const streams[] = {stdin, stdout, stderr};
    EACH_IN (FILE *const, stream, streams)
        _setmode(_fileno(*stream), _O_BINARY);
    console_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    wchar_t **wide = allocated(CommandLineToArgvW(GetCommandLineW(), argc));
    argv = NEW_ARRAY(arena, char *, (size_t)*argc + 1);
    for (int i = 0; i < *argc; i++)
        argv[i] = (char *)str_c(arena, narrow_text(arena, wide[i], -1));
    LocalFree(wide);
    return argv;
}

StrList process_environment(Arena *arena) {
    wchar_t *block = allocated(GetEnvironmentStringsW());
    StrList entries = {0};
    for (const wchar_t *entry = block; *entry; entry += wcslen(entry) + 1)
        PUSH(arena, &entries, narrow_text(arena, entry, -1));
    FreeEnvironmentStringsW(block);
    return entries;
}

/* Windows would look in the current folder first, where a repository may have put a `git.exe`. */
static Str find_program(Arena *arena, Str name) {
    const wchar_t *listed = _wgetenv(L"PATH");
    for (Str folders = listed ? narrow_text(arena, listed, -1) : (Str){0}; folders.len;) {
        Str folder = path_from_system(arena, str_trim_set(str_cut(&folders, ';'), "\""));
        Str program = path_join(arena, folder, CONCAT(arena, name, STR(".exe")));
        if (path_is_absolute(folder) && file_is_regular(program))
            return program;
    }
    return (Str){0};
}

/* The child splits its line as CommandLineToArgvW does: only backslashes before a quote escape. */
static void add_argument(Buf *line, Str word) {
    buf_add_char(line, '"');
    for (size_t at = 0; at < word.len; at++) {
        size_t next = str_skip_set(word, at, "\\");
        if (next == word.len || word.data[next] == '"')
            buf_add_char(line, '\\');
        buf_add_char(line, word.data[at]);
    }
    buf_add(line, STR("\" "));
}

enum { INPUT_END, OUTPUT_END, MESSAGES_END, END_COUNT };

/* The child inherits these three handles alone, or it would hold another thread's pipes open. */
static bool spawn(Arena *arena, Str program, StrList command, StrList environment,
                  HANDLE ends[END_COUNT], PROCESS_INFORMATION *child) {
    Buf line = {.arena = arena};
    EACH (const Str, word, command)
        add_argument(&line, *word);
    Buf variables = {.arena = arena};
    EACH (const Str, entry, environment) {
        buf_add(&variables, *entry);
        buf_add_char(&variables, '\0');
    }
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = ends[INPUT_END],
                             .hStdOutput = ends[OUTPUT_END],
                             .hStdError = ends[MESSAGES_END]},
                            arena_alloc(arena, size)};
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    bool ok = UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                        ends, END_COUNT * sizeof *ends, NULL, NULL) &&
              CreateProcessW(
                  wide_text(arena, program), wide_text(arena, buf_str(&line)), NULL, NULL, TRUE,
                  CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT |
                      (GetConsoleOutputCP() ? 0 : CREATE_NO_WINDOW),
                  wide_text(arena, buf_str(&variables)), NULL, &start.StartupInfo, child);
    errno_from_system();
    DeleteProcThreadAttributeList(start.lpAttributeList);
    return ok;
}

typedef struct {
    HANDLE pipe;
    Buf text;
} Stream;

static void drain(void *argument) {
    enum { READ_SIZE = 16 * 1024 };
    Stream *stream = argument;
    char block[READ_SIZE];
    for (DWORD got = 0; ReadFile(stream->pipe, block, sizeof block, &got, NULL);)
        buf_add(&stream->text, (Str){block, got});
}

/* Both streams are read at once, as the child would stall on a full one. */
static ProcessResult await_result(Arena *arena, PROCESS_INFORMATION child,
                                  const HANDLE own_ends[END_COUNT]) {
    Arena of_messages = {0};
    Stream output = {own_ends[OUTPUT_END], {.arena = arena}};
    Stream messages = {own_ends[MESSAGES_END], {.arena = &of_messages}};
    Thread *reader = allocated(thread_start(arena, drain, &messages));
    drain(&output);
    thread_join(reader);
    DWORD status = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hProcess);
    CloseHandle(child.hThread);
    ProcessResult result = {buf_str(&output.text), buf_str(&messages.text), status == 0};
    arena_adopt(arena, &of_messages);
    return result;
}

static void close_ends(const HANDLE *ends, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (ends[i])
            CloseHandle(ends[i]);
}

bool process_capture(Arena *arena, StrList command, StrList environment, ProcessResult *result) {
    *result = (ProcessResult){0};
    Str program = find_program(arena, command.items[0]);
    if (!program.len) {
        errno = ENOENT;
        return false;
    }
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE own[END_COUNT] = {0};
    HANDLE given[END_COUNT] = {0};
    PROCESS_INFORMATION child = {0};
    errno = EMFILE;
    bool started = CreatePipe(&given[INPUT_END], &own[INPUT_END], &inherited, 0) &&
                   CreatePipe(&own[OUTPUT_END], &given[OUTPUT_END], &inherited, 0) &&
                   CreatePipe(&own[MESSAGES_END], &given[MESSAGES_END], &inherited, 0) &&
                   spawn(arena, program, command, environment, given, &child);
    close_ends(given, END_COUNT);
    close_ends(&own[INPUT_END], 1);
    if (started)
        *result = await_result(arena, child, own);
    close_ends(&own[OUTPUT_END], 2);
    return started;
}
