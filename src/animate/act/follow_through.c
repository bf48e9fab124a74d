/* The commands that add springs to a performance. */
#include <string.h>

#include "animate/act/spring.h"

/* Whichever of hair, ears and tail the rig has. */
bool sn_drive_hair(sn_turn *turn, sn_samples *samples, bool loop)
{
    static const sn_trailer USUAL[] = {
        {"hairSway", "head.x:1.2,headTurn:1,headTilt:0.8", {1.4, 0.4, 1}},
        {"hairRaise", "head.y:-2,headNod:-0.5", {1.5, 0.4, 1}},
        {"earSway", "head.x:2,headTurn:1.5,headTilt:1", {2.6, 0.3, 1}}};
    const sn_mannequin *mannequin = turn->show->mannequin;
    sn_trailer present[SN_COUNT(USUAL)];
    int count = 0;
    for (int i = 0; i < SN_COUNT(USUAL) && sn_mannequin_has(mannequin, "headTurn"); i++) {
        if (sn_mannequin_has(mannequin, USUAL[i].control)) {
            present[count++] = USUAL[i];
        }
    }
    if (count > 0 && !sn_spring_controls(turn, samples, loop, present, count)) {
        return false;
    }
    return sn_mannequin_bone(mannequin, "tail") < 0 ||
           sn_spring_chain(turn, samples, loop, &(sn_spring){2, 0.45, 0.6}, "tail",
                           SN_MOST_SEGMENTS);
}

bool sn_drive_spring(sn_turn *turn, sn_samples *samples, bool loop)
{
    const char *bones = sn_ask_text(turn, "bone", NULL);
    const char *control = sn_ask_text(turn, "control", NULL);
    if (!bones && !control) {
        const int dials = samples->dials.count;
        return sn_drive_hair(turn, samples, loop) &&
               (samples->dials.count > dials ||
                sn_mannequin_has(turn->show->mannequin, "hairSway") ||
                sn_turn_fail(turn,
                             "%s has no hair, ears or tail; name a bone or a control to trail",
                             turn->show->rig->file));
    }
    if (bones && control) {
        return sn_turn_fail(turn, "a spring moves a bone or a control, not both; give one");
    }
    const sn_spring feel = {sn_ask_number(turn, "frequency", 1.5, 0.05, 30),
                            sn_ask_number(turn, "damping", 0.4, 0.02, 4),
                            sn_ask_number(turn, "amount", 1, -100, 100)};
    if (control) {
        const char *follow = sn_ask_text(turn, "follow", NULL);
        return follow ? sn_spring_controls(turn, samples, loop,
                                           &(sn_trailer){control, follow, feel}, 1)
                      : sn_turn_fail(turn, "the spring on %s follows nothing; add follow=NAME",
                                     control);
    }
    const int segments = sn_ask_integer(turn, "segments", SN_MOST_SEGMENTS, 1, SN_MOST_SEGMENTS);
    while (*bones && !sn_failed(turn->show->cx)) {
        const int length = (int)strcspn(bones, ",");
        sn_spring_chain(turn, samples, loop, &feel, sn_phrase_of("%.*s", length, bones).text,
                        segments);
        bones += length + (bones[length] == ',');
    }
    return !sn_failed(turn->show->cx);
}
