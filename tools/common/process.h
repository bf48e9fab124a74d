/* The process round a command: its signals, standard streams and address space. */
#ifndef SN_TOOLS_PROCESS_H
#define SN_TOOLS_PROCESS_H

#include "sinew/output.h"

/* Called first. A closed pipe and a limit on a file's size become write errors, and no file that is
 * opened later can take the place of a standard stream that was closed. */
void process_prepare(void);

/* How many of the threads wanted fit under a limit on the address space (ulimit -v). */
int process_fit_threads(int wanted);

/* Until process_unguard(), whatever ends the process removes the unfinished outputs first. A signal
 * still ends it, so that a shell or make sees why. `name` is the command's. */
void process_guard(const char *name, sn_outputs *outputs);

/* Removes what was not committed. The outputs may then be released. */
void process_unguard(void);

/* For a fault with no way back to the command: removes the guarded outputs, says why and exits 1.
 */
_Noreturn void process_abort(const char *problem);

#endif
