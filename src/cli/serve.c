/* `adrfix server` */
#include <signal.h>
#include <unistd.h>

#include "cli/commands.h"
#include "server/server.h"

ExitStatus command_server(Invocation *invocation) {
    signal(SIGPIPE, SIG_IGN); /* An editor that has gone ends the loop, not the process. */
    if (isatty(STDIN_FILENO)) {
        fputs("adrfix: waiting for an editor to speak the Language Server Protocol on stdin\n",
              stderr);
        fflush(stderr);
    }
    if (!run_settle_options(invocation->run))
        return EXIT_TROUBLE;
    return server_run(invocation->run, STDIN_FILENO, stdout) ? EXIT_CLEAN : EXIT_FINDINGS;
}
