/* The members "ik", "constraints", "contacts", "fixedContacts" and "intents" of a rig, a motion or
 * a trace. */
#ifndef SN_FORMATS_CONSTRAINTS_JSON_H
#define SN_FORMATS_CONSTRAINTS_JSON_H

#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include "sinew/motion.h"

#define SN_CONSTRAINT_KEYS "ik constraints contacts fixedContacts intents"

/* What frame numbers mean in the document. With a rate of 0 it can only use seconds. */
typedef struct sn_frame_clock {
    double rate;
    int last;     /* the highest frame number */
    double start; /* seconds at frame 0 */
} sn_frame_clock;

/* Names are left unbound. `fixed_contacts` is the list of that kind, wherever the format has it. */
bool sn_constraints_read(sn_json object, sn_json fixed_contacts, sn_frame_clock clock,
                         sn_constraints *constraints);

/* Writes spans in seconds, and nothing for an empty list. */
void sn_constraints_write(sn_writer *writer, const sn_constraints *constraints);

/* The lists one by one, for a format with frame numbers. Contacts outside the clock are left out.
 */
void sn_iks_write(sn_writer *writer, const sn_constraints *constraints);
void sn_contacts_write(sn_writer *writer, const char *key, const sn_constraints *constraints,
                       bool fixed, sn_frame_clock clock);
void sn_intents_write(sn_writer *writer, const sn_constraints *constraints);

#endif
