#include "measure/character.h"

bool sn_character_gates_init(sn_context *cx, sn_character_gates *gates, const sn_trace *trace,
                             const sn_actor *actor, const sn_metrics_options *options)
{
    /* Of several actors, props and backdrops are not expected to walk. */
    const bool walks = options->walks && (actor->rig->anatomy || trace->actor_count == 1);
    gates->footing = sn_footing_create(cx, trace, actor, walks);
    gates->posture = sn_posture_create(cx, actor);
    return gates->footing && gates->posture && sn_ranges_check_names(cx, trace, options) &&
           sn_range_watch_init(cx, &gates->ranges, actor->rig, options);
}

void sn_character_gates_add(sn_character_gates *gates, const sn_frame *frame, const sn_pose *pose,
                            const sn_intents *intents)
{
    sn_footing_add(gates->footing, frame, pose, intents);
    sn_posture_add(gates->posture, frame, pose);
    sn_range_watch_add(&gates->ranges, frame->index, pose);
}

void sn_character_gates_finish(const sn_character_gates *gates, const sn_findings *findings)
{
    sn_footing_finish(gates->footing, findings);
    sn_posture_finish(gates->posture, findings);
    sn_range_watch_finish(&gates->ranges, findings);
}
