/* Fitting a gait's numbers to a pair of legs. */
#include "animate/gait/walker.h"

#include "base/text.h"
#include "sinew/limits.h"

enum {
    HALVINGS = 12,
    SHRINKINGS = 24,
    TRIAL_STEPS = 6 /* enough for a start, full speed and a stop */
};

/* By which the numbers that the user left open shrink until the legs can meet them. */
static const double SHRINK = 0.9;
/* px that a stubby leg lifts its foot in any gait. It squashes to do so, and would fold at more. */
static const double STUBBY_LIFT = 68;
/* Of a forward stride. One foot goes twice as far, and the other closes up to it. */
static const double SIDE_STEP = 0.3;

static bool refuse_missing(sn_context *cx, const sn_mannequin *mannequin, const sn_gait *gait)
{
    static const char *const SUFFIXES[] = {"Ik", "X", "Y"};
    sn_phrase missing = {0};
    for (int i = 0; i < gait->leg_count * SN_COUNT(SUFFIXES); i++) {
        const char *end = gait->legs[i / SN_COUNT(SUFFIXES)].end;
        const sn_phrase name = sn_phrase_of("%s%s", end, SUFFIXES[i % SN_COUNT(SUFFIXES)]);
        if (!sn_mannequin_has(mannequin, name.text)) {
            missing = sn_phrase_of("%s%s%s", missing.text, missing.text[0] ? ", " : "", name.text);
        }
    }
    return !missing.text[0] || sn_fail(cx, mannequin->rig->file, "controls",
                                       "the rig lacks %s, so it cannot %s; name all of its legs in "
                                       "the drawing, or with --map",
                                       missing.text, gait->name);
}

static sn_vec2 resting(const sn_mannequin *mannequin, int bone)
{
    return sn_mannequin_px(mannequin, sn_origin(mannequin->rest->bones[bone]));
}

static int pivot(const sn_mannequin *mannequin, const char *end, const char *suffix)
{
    return sn_mannequin_bone(mannequin, sn_phrase_of("%s%s", end, suffix).text);
}

static bool measure_leg(sn_context *cx, const sn_mannequin *mannequin, sn_gait_leg named,
                        bool is_upright, sn_walker_leg *leg)
{
    const sn_bone *bones = mannequin->rig->bones;
    *leg = (sn_walker_leg){.end = named.end,
                           .phase = named.phase,
                           .foot = pivot(mannequin, named.end, ""),
                           .goal = pivot(mannequin, named.end, "Goal"),
                           .toe_pivot = pivot(mannequin, named.end, "Toe")};
    const int heel = pivot(mannequin, named.end, "Heel");
    const int lower = leg->foot < 0 ? -1 : bones[leg->foot].parent;
    leg->upper = lower < 0 ? -1 : bones[lower].parent;
    if (leg->upper < 0 || leg->goal < 0 || leg->toe_pivot < 0 || heel < 0) {
        return sn_fail(cx, mannequin->rig->file, "bones",
                       "\"%s\" lacks its leg or its Heel, Toe and Goal bones; build the rig again "
                       "from its drawing",
                       named.end);
    }
    const sn_vec2 ankle = resting(mannequin, leg->goal);
    const sn_vec2 hip = resting(mannequin, leg->upper);
    leg->length = (bones[leg->upper].length + bones[lower].length) / mannequin->anatomy.leg_unit;

    leg->heel = sn_sub(resting(mannequin, heel), ankle);
    leg->toe = sn_sub(resting(mannequin, leg->toe_pivot), ankle);
    /* Walking feet come toward one line, which evens out the steps of a turned view. */
    const int pelvis = bones[leg->upper].parent;
    const double track =
        pelvis < 0 ? hip.x : sn_mix(hip.x, resting(mannequin, pelvis).x, 0.15 * mannequin->tilt);
    leg->centring = mannequin->anatomy.view_angle > 0 && is_upright ? track - ankle.x : 0;
    return true;
}

/* The leg on the side that the figure goes to steps first, so the two never cross. */
static void lead_with_outer_leg(sn_walker *walker)
{
    sn_walker_leg *legs = walker->legs;
    const double apart =
        resting(walker->mannequin, legs[0].goal).x - resting(walker->mannequin, legs[1].goal).x;
    const bool first_leads = apart * walker->sideways > 0;
    legs[0].phase = first_leads ? 0 : 1;
    legs[1].phase = first_leads ? 1 : 0;
}

/* A long walk only repeats the middle of a short one. */
static bool legs_can(sn_context *cx, const sn_walker *walker)
{
    SN_SCRATCH(scratch, cx);
    sn_walker trial = *walker;
    trial.steps = walker->steps > TRIAL_STEPS ? TRIAL_STEPS + walker->steps % 2 : walker->steps;
    sn_samples samples = {.cx = &scratch};
    bool fits = false;
    return sn_walker_perform(&trial, &samples, &fits) && fits;
}

/* Shrinks what the user left open, and the rolling of the feet, until the legs can. */
static bool shrink_to_fit(sn_context *cx, sn_walker *walker, bool stride_is_open,
                          const sn_gait_numbers *asked)
{
    for (int i = 0; i < SHRINKINGS && !sn_failed(cx); i++) {
        if (legs_can(cx, walker)) {
            return true;
        }
        walker->numbers.stride *= stride_is_open ? SHRINK : 1;
        walker->numbers.lift *= isnan(asked->lift) ? SHRINK : 1;
        walker->numbers.bob *= isnan(asked->bob) ? SHRINK : 1;
        walker->suppleness *= sqrt(SHRINK);
    }
    return false;
}

/* Everything shrank together, though one thing may have been all that stood in the way. This gives
 * a number back as much of its `wanted` size as the legs can do. */
static void grow_back(sn_context *cx, sn_walker *walker, double *number, double wanted)
{
    while (*number < wanted * (1 - 1e-9) && !sn_failed(cx)) {
        const double fits = *number;
        *number = sn_min(fits / SHRINK, wanted);
        if (!legs_can(cx, walker)) {
            *number = fits;
            return;
        }
    }
}

/* The most of one number with which the walker fits; 0 if that is not what stands in the way. */
static double largest_that_fits(sn_context *cx, const sn_walker *walker, size_t offset,
                                const sn_gait_numbers *asked)
{
    double fits = 0;
    double fails = *(const double *)((const char *)&walker->numbers + offset);
    for (int i = 0; i < HALVINGS; i++) {
        sn_walker trial = *walker;
        const double middle = (fits + fails) / 2;
        *(double *)((char *)&trial.numbers + offset) = middle;
        if (shrink_to_fit(cx, &trial, isnan(asked->stride), asked)) {
            fits = middle;
        } else {
            fails = middle;
        }
    }
    return fits;
}

/* Down to three figures, so that the number that is printed fits too. */
static double rounded_down(double number)
{
    const double unit = pow(10, floor(log10(number)) - 2);
    return floor(number / unit) * unit;
}

static bool refuse_numbers(sn_context *cx, const sn_walker *walker, const sn_gait_numbers *asked)
{
    const double unit = walker->mannequin->anatomy.leg_unit;
    const struct {
        const char *name;
        size_t offset;
        double asked, unit;
    } numbers[] = {
        {"stride", offsetof(sn_gait_numbers, stride), asked->stride, unit},
        {"lift", offsetof(sn_gait_numbers, lift), asked->lift, unit},
        {"bob", offsetof(sn_gait_numbers, bob), asked->bob, 1},
    };
    const char *file = walker->mannequin->rig->file;
    for (int i = 0; i < SN_COUNT(numbers); i++) {
        const double most =
            isnan(numbers[i].asked) ? 0 : largest_that_fits(cx, walker, numbers[i].offset, asked);
        if (most > 0) {
            return sn_fail(cx, file, numbers[i].name,
                           "the legs cannot reach a %s of %g; the largest that fits is %g",
                           numbers[i].name, numbers[i].asked, rounded_down(most * numbers[i].unit));
        }
    }
    return sn_fail(cx, file, NULL,
                   "the knees and ankles bend too little to %s; leave stride, lift and bob to "
                   "their defaults, or "
                   "widen the joints with weights-solve --correct",
                   walker->gait->name);
}

static double given_or(double given, double usual)
{
    return isnan(given) ? usual : given;
}

static sn_gait_numbers choose_numbers(const sn_walker *walker, const sn_gait_numbers *asked)
{
    const sn_gait_numbers *usual = &walker->gait->numbers;
    const sn_anatomy *anatomy = &walker->mannequin->anatomy;
    /* What goes forward is seen shorter from a turned view. */
    const double seen = sn_direction(anatomy->view_angle).y;
    /* Stubby legs take steps that are long and high for their length. */
    const double stubbiness = walker->mannequin->stubbiness;
    const double stride = usual->stride * (walker->sideways ? SIDE_STEP * (1 + 0.5 * stubbiness)
                                                            : sn_mix(seen, 1.2, stubbiness));
    const bool travels = seen > 0 || walker->sideways;
    const double lift = sn_mix(usual->lift, STUBBY_LIFT, stubbiness);
    /* A walker vaults over the leg, which lifts the hips by the square of the stride. */
    const double vault = sn_clamp(
        pow(given_or(asked->stride / anatomy->leg_unit, stride) / usual->stride, 2), 0.3, 1.4);
    return (sn_gait_numbers){
        .step_duration = given_or(asked->step_duration, usual->step_duration),
        .stride = travels ? given_or(asked->stride / anatomy->leg_unit, stride) : 0,
        .lift = given_or(asked->lift / anatomy->leg_unit, lift),
        .arm_swing = given_or(asked->arm_swing, usual->arm_swing * (seen > 0 ? seen : 1)),
        .elbow = given_or(asked->elbow, usual->elbow),
        .bob = given_or(asked->bob, usual->bob * (walker->gait->stance > 1 ? vault : 1)),
        .lean = given_or(asked->lean, usual->lean * seen),
    };
}

static bool check_options(sn_context *cx, const sn_walker *walker, const sn_gait_options *options)
{
    const char *file = walker->mannequin->rig->file;
    const sn_anatomy *anatomy = &walker->mannequin->anatomy;
    const bool stays = anatomy->view_angle == 0 && !walker->sideways;
    if (stays && walker->gait->stance > 1 && !options->in_place) {
        return sn_fail(cx, file, "viewAngle",
                       "a figure seen from the front would walk straight at the camera, which a "
                       "flat drawing cannot show; %swalk --in-place, jog on the spot, or use a "
                       "three-quarter or side view",
                       sn_gait_side_steps(anatomy, walker->gait)
                           ? "side-step with --direction left or right, "
                           : "");
    }
    if (stays && (options->numbers.stride > 0 || options->distance > 0)) {
        return sn_fail(cx, file, "viewAngle",
                       "a figure seen from the front stays on the spot unless it walks left or "
                       "right; give it no stride or distance");
    }
    if (walker->numbers.step_duration * walker->rate < 2) {
        return sn_fail(
            cx, file, NULL,
            "a step of %g s takes under 2 frames; raise the frame rate or the step's duration",
            walker->numbers.step_duration);
    }
    return true;
}

/* Whole steps, and a stride no longer than the one that fits. */
static bool stop_on_mark(sn_context *cx, sn_walker *walker, const sn_gait_options *options)
{
    const double distance = options->distance / walker->mannequin->anatomy.leg_unit;
    const double closing = walker->from_walking ? 0.5 : 0;
    const double needed = ceil(distance / walker->numbers.stride - closing - 1e-9);
    if (!(needed <= SN_MAX_STEPS)) {
        return sn_fail(cx, walker->mannequin->rig->file, "distance",
                       "%g takes over %d steps; shorten it, or lengthen the stride",
                       options->distance, SN_MAX_STEPS);
    }
    walker->steps = options->steps > 0 ? options->steps : (int)sn_max(needed, 1);
    walker->numbers.stride = distance / (walker->steps + closing);
    sn_gait_numbers asked = options->numbers;
    asked.stride = walker->numbers.stride * walker->mannequin->anatomy.leg_unit;
    sn_walker fitted = *walker;
    if (!shrink_to_fit(cx, &fitted, false, &asked)) {
        return refuse_numbers(cx, walker, &asked);
    }
    *walker = fitted;
    return true;
}

bool sn_walker_init(sn_context *cx, sn_walker *walker, const sn_mannequin *mannequin,
                    const sn_gait *gait, const sn_gait_options *options)
{
    *walker = (sn_walker){.mannequin = mannequin,
                          .gait = gait,
                          .suppleness = 1,
                          .steps = options->distance > 0 && options->steps == 0 ? TRIAL_STEPS
                                                                                : options->steps,
                          .from_walking = options->from_walking,
                          .rate = options->rate};
    if (!mannequin->rig->anatomy) {
        return sn_fail(
            cx, mannequin->rig->file, "anatomy",
            "the rig has no viewAngle or standard controls, so it cannot %s; build it from a "
            "drawing with named parts, or start from stock:humanoid",
            gait->name);
    }
    if (sn_gait_side_steps(&mannequin->anatomy, gait)) {
        walker->sideways =
            (options->direction == SN_GAIT_RIGHT) - (options->direction == SN_GAIT_LEFT);
    }
    walker->numbers = choose_numbers(walker, &options->numbers);
    if (!refuse_missing(cx, mannequin, gait) || !check_options(cx, walker, options)) {
        return false;
    }
    for (int i = 0; i < gait->leg_count; i++) {
        if (!measure_leg(cx, mannequin, gait->legs[i], gait->leg_count == 2, &walker->legs[i])) {
            return false;
        }
    }
    if (walker->sideways) {
        lead_with_outer_leg(walker);
    }
    if (walker->steps == 0) {
        /* A loop is a whole number of frames. */
        const double frames = round(2 * walker->numbers.step_duration * walker->rate);
        walker->numbers.step_duration = frames / walker->rate / 2;
    }
    const sn_walker wanted = *walker;
    if (!shrink_to_fit(cx, walker, isnan(options->numbers.stride), &options->numbers)) {
        return refuse_numbers(cx, &wanted, &options->numbers);
    }
    grow_back(cx, walker, &walker->suppleness, 1);
    grow_back(cx, walker, &walker->numbers.stride, wanted.numbers.stride);
    grow_back(cx, walker, &walker->numbers.lift, wanted.numbers.lift);
    if (options->distance > 0 && !stop_on_mark(cx, walker, options)) {
        return false;
    }
    const double frames =
        (walker->steps + TRIAL_STEPS) * walker->numbers.step_duration * walker->rate;
    return frames <= SN_MAX_FRAMES ||
           sn_fail(cx, mannequin->rig->file, "steps",
                   "the motion would have %.0f frames, past the limit of %d; take fewer steps",
                   frames, SN_MAX_FRAMES);
}
