/* The gate on contacts, for poses as they are made and as a trace stores them. */
#ifndef SN_MEASURE_CONTACTS_H
#define SN_MEASURE_CONTACTS_H

#include "measure/finding.h"
#include "sinew/pose.h"

typedef struct sn_contact_watch {
    const sn_rig *rig;
    const sn_constraints *constraints;
    sn_worst *gaps; /* per contact */
} sn_contact_watch;

bool sn_contact_watch_init(sn_context *cx, sn_contact_watch *watch, const sn_rig *rig,
                           const sn_constraints *constraints);
void sn_contact_watch_add(sn_contact_watch *watch, int frame, double time, const sn_affine *bones);

/* `slack` is added to each tolerance. In a whole clip, a contact that met no frame fails. */
void sn_contact_watch_finish(const sn_contact_watch *watch, double slack, bool whole_clip,
                             const sn_findings *findings);

#endif
