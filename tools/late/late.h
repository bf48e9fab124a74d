/* Stand-ins for the functions of cairo and libxml2, which load the library at its first use.
 *
 * Any rig may be a drawing, so every command can need both, but most runs need neither, and with
 * their own libraries they take three quarters of a command's start-up. A function that has no
 * stand-in still works: the linker then adds its library in the usual way. */
#ifndef SINEW_TOOLS_LATE_H
#define SINEW_TOOLS_LATE_H

/* The address of a library's function, which is kept in `known`. Ends the command if there is
 * none. Any thread may call it. */
void *late_function(const char *library, const char *name, void *_Atomic *known);

/* Defines the stand-in for a function of the file's LIBRARY. The compiler checks it against the
 * library's header. */
#define LATE(type, name, parameters, arguments)                                                    \
    type name parameters                                                                           \
    {                                                                                              \
        static void *_Atomic known;                                                                \
        __typeof__(name) *const function = late_function(LIBRARY, #name, &known);                  \
        return function arguments;                                                                 \
    }

#endif
