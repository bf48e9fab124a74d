#include "base/memory.h"
#include "measure/contacts.h"
#include "measure/rigidity.h"
#include "sinew/measure.h"

static const double REACH_TOLERANCE = 1e-6; /* world units */
static const double CLAMP_TOLERANCE = 1e-6; /* degrees */

typedef struct strain_record {
    sn_worst worst;
    int frames; /* in which it was over its tolerance */
} strain_record;

struct sn_pose_audit {
    const sn_rig *rig;
    const sn_clip *clip;
    int samples;
    strain_record *shortfalls; /* per IK chain */
    strain_record *excesses;   /* per bone */
    sn_contact_watch contacts;
    sn_rigidity *rigidity;
};

sn_pose_audit *sn_pose_audit_begin(sn_context *cx, const sn_rig *rig, const sn_clip *clip)
{
    sn_pose_audit audit = {
        .rig = rig,
        .clip = clip,
        .shortfalls = SN_NEW(cx, strain_record, clip->constraints.ik_count),
        .excesses = SN_NEW(cx, strain_record, rig->bone_count),
        .rigidity = sn_rigidity_create(cx, rig),
    };
    const bool ready = audit.shortfalls && audit.excesses && audit.rigidity &&
                       sn_contact_watch_init(cx, &audit.contacts, rig, &clip->constraints);
    return ready ? SN_COPY(cx, sn_pose_audit, &audit, 1) : NULL;
}

static void note_strains(strain_record *records, const double *values, int count, double tolerance,
                         int frame)
{
    for (int i = 0; i < count; i++) {
        sn_worst_note(&records[i].worst, fabs(values[i]), frame, i);
        records[i].frames += fabs(values[i]) > tolerance;
    }
}

void sn_pose_audit_add(sn_pose_audit *audit, int frame, const sn_pose *pose,
                       const sn_strain *strain)
{
    note_strains(audit->shortfalls, strain->shortfall, audit->clip->constraints.ik_count,
                 REACH_TOLERANCE, frame);
    note_strains(audit->excesses, strain->excess, audit->rig->bone_count, CLAMP_TOLERANCE, frame);
    sn_contact_watch_add(&audit->contacts, frame, frame / audit->clip->rate, pose->bones);
    sn_rigidity_add(audit->rigidity, pose);
    audit->samples++;
}

static void report_reach(const sn_pose_audit *audit, int chain, sn_report *report)
{
    const sn_ik *ik = &audit->clip->constraints.iks[chain];
    const strain_record *record = &audit->shortfalls[chain];
    const char *bone = audit->rig->bones[ik->lower].name;
    const bool clamped = audit->excesses[ik->upper].frames + audit->excesses[ik->lower].frames > 0;
    const sn_phrase detail =
        sn_phrase_of("chain \"%s\" misses its target in %d of %d frames",
                     ik->name ? ik->name : bone, record->frames, audit->samples);
    const sn_phrase fix =
        ik->joint ? sn_phrase_of("keep the target within reach of the limb on bone \"%s\", or "
                                 "widen the min and max of that bone and of the bend",
                                 bone)
                  : sn_phrase_of("keep the target within reach of bones \"%s\" and \"%s\", or %s",
                                 audit->rig->bones[ik->upper].name, bone,
                                 clamped ? "widen their min and max" : "change their lengths");
    sn_gate gate = sn_worst_gate("ik_reach", &record->worst, REACH_TOLERANCE);
    gate.bone = bone;
    gate.detail = detail.text;
    gate.fix = fix.text;
    sn_report_add(report, &gate);
}

static void report_clamps(sn_context *cx, const sn_pose_audit *audit, sn_figure *bones)
{
    for (int i = 0; i < audit->rig->bone_count; i++) {
        const strain_record *record = &audit->excesses[i];
        if (record->frames == 0) {
            continue;
        }
        const char *name = audit->rig->bones[i].name;
        sn_figure *figures = sn_figure_group(bones, name);
        sn_figure_number(figures, "frames", record->frames);
        sn_figure_number(figures, "maxDegrees", record->worst.value);
        sn_figure_number(figures, "worstFrame", record->worst.frame);
        sn_warn(cx, audit->rig->file, NULL,
                "bone \"%s\" is clamped by its limits in %d of %d frames, by up to %.3g degrees at "
                "frame %d; turn it less or widen its min and max",
                name, record->frames, audit->samples, record->worst.value, record->worst.frame);
    }
}

bool sn_pose_audit_finish(sn_context *cx, const sn_pose_audit *audit, sn_report *report)
{
    const sn_clip *clip = audit->clip;
    sn_figure_number(report->measured, "samples", audit->samples);
    sn_figure_number(report->measured, "sampleRate", clip->rate);
    sn_figure *takeovers = sn_figure_list(report->measured, "takeovers");
    for (int i = 0; i < clip->takeover_count; i++) {
        sn_figure_text(takeovers, NULL, clip->takeovers[i]);
    }
    for (int i = 0; i < clip->dropped_count; i++) {
        sn_figure_text(sn_figure_list(report->measured, "dropped"), NULL, clip->dropped[i]);
    }
    for (int i = 0; i < clip->constraints.ik_count; i++) {
        if (clip->constraints.iks[i].must_reach) {
            report_reach(audit, i, report);
        }
    }
    report_clamps(cx, audit, sn_figure_group(report->measured, "clampedBones"));
    const sn_findings findings = {.report = report, .measured = report->measured, .actor = -1};
    sn_contact_watch_finish(&audit->contacts, 0, true, &findings);
    sn_rigidity_report(audit->rigidity, sn_figure_group(report->measured, "rigidityDeviation"));
    return !sn_failed(cx);
}
