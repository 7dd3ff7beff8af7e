/* `adrfix server` */

#include "cli/commands.h"
#include "os/signals.h"
#include "os/stream.h"
#include "server/server.h"

ExitStatus command_server(Invocation *invocation) {
    signals_survive_closed_pipe(); /* An editor that has gone ends the loop, not the process. */
    if (stream_is_terminal(stdin)) {
        fputs("adrfix: waiting for an editor to speak the Language Server Protocol on stdin\n",
              stderr);
        fflush(stderr);
    }
    if (!run_settle_options(invocation->run))
        return EXIT_TROUBLE;
    return server_run(invocation->run, stdout) ? EXIT_CLEAN : EXIT_FINDINGS;
}
