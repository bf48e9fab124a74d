/* Where a foot is put down, how it rolls there, and how it swings to the next place. */
#include "animate/gait/walker.h"

#include "base/text.h"

/* Degrees of *FootRoll at 1 and at -1. */
static const double MOST_HEEL_ROCK = 30;
static const double MOST_TOE_ROCK = 60;
/* The highest that rolling may lift the ankle, as a share of the leg. */
static const double MOST_HEEL_RISE = 0.15;
/* More for a stubby leg, whose long foot must come up for it to trail at all. */
static const double STUBBY_HEEL_RISE = 0.2;
/* Beats for which a foot is down when the figure hardly moves: never so few that it flies. */
static const double SLOW_STANCE = 1.1;

/* The power by which a heel rises late, which keeps the trailing leg long until the other lands. */
static const double PEEL = 2.7;
/* The power by which a walker's foot holds back, so as not to overreach just before it lands. */
static const double WALKING_DELAY = 1.2;

/* A stay on the ground. */
typedef struct footfall {
    double down, up; /* beats; the last never leaves */
    double place;    /* strides from the start */
    double shift;    /* px forward of that */
    double strike;   /* degrees toe up as it lands */
    double push;     /* degrees heel up as it leaves */
    double lift;     /* px, of the swing that follows */
} footfall;

typedef SN_LIST(footfall) footfall_list;

typedef struct foot_pose {
    sn_vec2 target; /* from where it rested at the start */
    double roll;    /* degrees toe up */
    double hang;    /* of *FootSwing */
    bool is_down;
} foot_pose;

/* The beat at which a foot leaves to land at `down`. The slower the body, the later. */
static double lift_off(const sn_gait *gait, const sn_pace *pace, double down)
{
    const double slow = sn_max(gait->stance, SLOW_STANCE);
    const double speed = sn_min(sn_pace_speed(pace, down - 1.5), sn_pace_speed(pace, down - 0.5));
    return down - 2 + sn_mix(slow, gait->stance, speed * speed);
}

static bool plan_footfalls(sn_context *cx, const sn_walker *walker, const sn_pace *pace,
                           const sn_walker_leg *leg, footfall_list *falls)
{
    const sn_gait *gait = walker->gait;
    /* In a side-step the leading foot lands further on, and the other only closes up to it. */
    const double spread = walker->sideways ? (0.5 - leg->phase) * walker->numbers.stride : 0;
    if (isfinite(pace->start) &&
        !SN_PUSH(cx, falls, (footfall){.down = pace->first, .up = INFINITY})) {
        return false;
    }
    for (int cycle = -2; cycle * 2 < pace->last + 4; cycle++) {
        const double down = leg->phase + 2 * cycle;
        footfall fall = {.down = down, .up = INFINITY, .place = sn_pace_place(pace, gait, down)};
        fall.shift = fall.place < pace->total ? leg->centring + spread : 0;
        footfall *before = falls->count > 0 ? &falls->items[falls->count - 1] : NULL;
        const double up = lift_off(gait, pace, down);
        if (before && (fall.place - before->place < SN_LEAST_STEP ||
                       (isfinite(pace->start) && up < pace->first + SN_LEAST_STEP / 2))) {
            continue;
        }
        if (before) {
            before->up = up;
        }
        if (!SN_PUSH(cx, falls, fall)) {
            return false;
        }
    }
    return true;
}

/* Short and slow steps roll and lift less. */
static void size_steps(const sn_walker *walker, const sn_pace *pace, const sn_walker_leg *leg,
                       footfall_list *falls)
{
    const sn_gait *gait = walker->gait;
    const double rise = MOST_HEEL_RISE + STUBBY_HEEL_RISE * walker->mannequin->stubbiness;
    const double most_push =
        sn_degrees(asin(sn_min(1, rise * leg->length / sn_max(leg->toe.x, 1e-9))));
    const double forward = walker->sideways ? 0 : walker->numbers.stride / gait->numbers.stride;
    const double boldness = pow(sn_min(forward, 1.1), 1.4) * walker->suppleness;
    for (int i = 0; i + 1 < falls->count; i++) {
        footfall *fall = &falls->items[i];
        footfall *next = fall + 1;
        const double size = sn_min((next->place - fall->place) / 2, 1);
        const double leaving = sn_mix(0.4, 1, sn_pace_speed(pace, fall->up));
        const double landing = sn_mix(0.3, 1, sn_pace_speed(pace, next->down));
        fall->push = sn_min(gait->toe_off, most_push) * boldness * leaving;
        next->strike = sn_min(gait->heel_strike, most_push / 2) * boldness * landing;
        fall->lift = walker->numbers.lift * sn_mix(0.7, 1, size);
    }
}

static double push_beats(const footfall *fall)
{
    return 0.55 * sn_min(fall->up - fall->down, 1.2);
}

static double place_of(const sn_walker *walker, const footfall *fall)
{
    return fall->place * walker->numbers.stride + fall->shift;
}

/* The sole comes down about the heel, stays flat, and peels off about the toe. */
static foot_pose stand(const sn_walker *walker, const footfall *fall, double beat)
{
    foot_pose pose = {.target = {place_of(walker, fall), 0}, .is_down = true};
    const double flat_after = sn_min(0.3 * (fall->up - fall->down), 0.28);
    pose.roll = fall->strike * (1 - sn_smoothstep((beat - fall->down) / flat_after));
    if (isfinite(fall->up)) {
        pose.roll -= fall->push * pow(sn_max(0, 1 - (fall->up - beat) / push_beats(fall)), PEEL);
    }
    return pose;
}

/* How far the ankle moves when the foot rolls about a point of its sole. */
static sn_vec2 rocked(sn_vec2 pivot, double roll)
{
    const sn_affine turn = sn_affine_make(pivot, -roll, (sn_vec2){1, 1});
    return sn_apply(turn, sn_scale(pivot, -1));
}

/* The rig rolls a foot about its heel or its toe, which in the air would jolt the ankle as one
 * takes over from the other. This shift of the target rounds that corner off, by up to `room` px.
 */
static sn_vec2 even_out(const sn_walker_leg *leg, double roll, double share, double room)
{
    const sn_vec2 on_heel = rocked(leg->heel, roll);
    const sn_vec2 on_toe = rocked(leg->toe, roll);
    const sn_vec2 wanted = {
        sn_mix(on_toe.x, on_heel.x, sn_smoothstep(share)),
        (on_heel.y + on_toe.y) / 2 - hypot((on_heel.y - on_toe.y) / 2, room),
    };
    return sn_sub(wanted, roll > 0 ? on_heel : on_toe);
}

/* 0 at both ends and 1 at `peak`. */
static double arch(double share, double peak)
{
    const double sharpness = 2.7;
    return pow(share / peak, sharpness * peak) *
           pow((1 - share) / (1 - peak), sharpness * (1 - peak));
}

/* A cubic that leaves at the speed of the push, and arrives at rest. */
static double swing_roll(const footfall *from, const footfall *to, double share)
{
    const double speed = sn_min(PEEL * (to->down - from->up) / push_beats(from), 3.5);
    return sn_mix(-from->push, to->strike, sn_smoothstep(share)) -
           from->push * speed * share * (1 - share) * (1 - share);
}

/* The foot is level with its landing place well before it is down, so that it never skims. */
static foot_pose swing(const sn_walker *walker, const sn_walker_leg *leg, const footfall *from,
                       double beat)
{
    const footfall *to = from + 1;
    const double share = (beat - from->up) / (to->down - from->up);
    const double late = pow(share, walker->gait->stance > 1 ? WALKING_DELAY : 1);
    const double along = late * late * late * (10 + late * (6 * late - 15));
    const double height = from->lift * arch(share, walker->gait->peak);
    const double room =
        walker->numbers.stride > 0 ? sn_min(0.6 * height, height * 25 / from->lift) : 0;
    foot_pose pose = {.roll = sn_max(swing_roll(from, to, share), -MOST_TOE_ROCK)};
    pose.target =
        (sn_vec2){sn_mix(place_of(walker, from), place_of(walker, to), along), room - height};
    pose.target = sn_add(pose.target, even_out(leg, pose.roll, share, room));
    const double clearance = sn_min(from->lift / sn_max(sn_length(leg->toe), 1e-9), 1);
    pose.hang = -walker->gait->trail * walker->suppleness * clearance * pow(arch(share, 0.38), 2);
    return pose;
}

static double *foot_dial(sn_samples *samples, const sn_walker_leg *leg, const char *suffix)
{
    return sn_samples_dial(samples, sn_phrase_of("%s%s", leg->end, suffix).text, false);
}

bool sn_walker_move_foot(const sn_walker *walker, const sn_pace *pace, const sn_walker_leg *leg,
                         sn_samples *samples, bool *is_down)
{
    SN_SCRATCH(scratch, samples->cx);
    footfall_list falls = {0};
    const bool rolls = walker->mannequin->anatomy.view_angle > 0;
    double *ik = foot_dial(samples, leg, "Ik");
    double *x = foot_dial(samples, leg, "X");
    double *y = foot_dial(samples, leg, "Y");
    double *hang = foot_dial(samples, leg, "Swing");
    double *roll =
        rolls ? foot_dial(samples, leg, "Roll") : SN_NEW(&scratch, double, samples->frame_count);
    if (sn_failed(&scratch) || !plan_footfalls(&scratch, walker, pace, leg, &falls)) {
        return false;
    }
    size_steps(walker, pace, leg, &falls);
    const footfall *fall = falls.items;
    for (int i = 0; i < samples->frame_count; i++) {
        const double beat = sn_pace_beat(walker, pace, i);
        while (beat > fall->up && beat >= fall[1].down) {
            fall++;
        }
        const foot_pose pose =
            beat <= fall->up ? stand(walker, fall, beat) : swing(walker, leg, fall, beat);
        ik[i] = 1;
        x[i] = pose.target.x - sn_pace_progress(pace, beat) * walker->numbers.stride;
        x[i] *= sn_walker_way(walker);
        y[i] = pose.target.y;
        hang[i] = pose.hang;
        roll[i] = pose.roll / (pose.roll > 0 ? MOST_HEEL_ROCK : MOST_TOE_ROCK);
        is_down[i] = pose.is_down;
    }
    return true;
}
