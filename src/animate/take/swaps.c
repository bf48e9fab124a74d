/* Detectors exchange left and right, for a frame or for good. For the arms, the legs and the head
 * in turn, the cheapest choice of frames to exchange is found by dynamic programming. A choice
 * costs the acceleration that it leaves, its disagreement with the other views, and a little for
 * overruling the detector. Costs are in body sizes, for each pair of keypoints. */
#include <stdint.h>

#include "animate/take/films.h"

static const double SWITCH_COST = 0.04;
static const double OVERRULING_COST = 0.06; /* a second */
static const double DISAGREEMENT_COST = 15; /* a second, for a gap of one body size */
static const double WORST_JUMP = 0.5;
/* A larger gap says that the point is wrong either way round. */
static const double WORST_GAP = 0.04;

typedef struct limb {
    int first, last; /* left keypoints */
} limb;

static const limb LIMBS[] = {{SN_KEY_EYE, SN_KEY_EAR},
                             {SN_KEY_SHOULDER, SN_KEY_PINKY},
                             {SN_KEY_HIP, SN_KEY_HIP},
                             {SN_KEY_KNEE, SN_KEY_SMALL_TOE}};

/* A state has two bits: whether the frame before is exchanged, and whether this one is. */
enum {
    STATES = 4
};

typedef struct step {
    int frame;
    uint8_t came_from[STATES];
} step;

typedef struct mender {
    const sn_take *take;
    sn_film *film;
    limb limb;
    int other_count;
    const sn_film *others[SN_MAX_VIEWS];
    sn_baseline baselines[SN_MAX_VIEWS];
} mender;

static bool has_pair(const sn_person *person, int key)
{
    return sn_seen(person->keys[key]) && sn_seen(person->keys[sn_key_mirrored(key)]);
}

static int count_pairs(const mender *self, int frame)
{
    int count = 0;
    for (int key = self->limb.first; key <= self->limb.last; key++) {
        count += has_pair(&self->film->frames[frame], key);
    }
    return count;
}

/* From the right point to the left one. Exchanging them only changes its sign. */
static sn_vec2 span_of(const sn_person *person, int key, int exchanged)
{
    const sn_vec2 span = sn_sub(person->keys[key].at, person->keys[sn_key_mirrored(key)].at);
    return exchanged ? sn_scale(span, -1) : span;
}

/* How far the last of three steps lies from where the two before it lead. */
static double jump_cost(const mender *self, const step *last, int history)
{
    const sn_person *now = &self->film->frames[last->frame];
    const sn_person *before = &self->film->frames[last[-1].frame];
    const sn_person *earlier = &self->film->frames[last[-2].frame];
    const bool is_steady = last->frame - last[-2].frame == 2;
    double cost = 0;
    for (int key = self->limb.first; key <= self->limb.last; key++) {
        if (!has_pair(now, key) || !has_pair(before, key)) {
            continue;
        }
        sn_vec2 expected = span_of(before, key, history & 2);
        if (is_steady && has_pair(earlier, key)) {
            expected = sn_lerp(span_of(earlier, key, history & 4), expected, 2);
        }
        cost += sn_min(sn_distance(span_of(now, key, history & 1), expected) / self->film->size,
                       WORST_JUMP);
    }
    return cost / (last->frame - last[-1].frame + (last->frame == last[-1].frame));
}

static double gap_to(const mender *self, int other, int frame, int key, int exchanged)
{
    const sn_person *own = &self->film->frames[frame];
    const sn_person *theirs = &self->others[other]->frames[frame];
    double gap = 0;
    for (int side = 0; side < 2 && has_pair(own, key) && has_pair(theirs, key); side++) {
        const sn_baseline *baseline = &self->baselines[other];
        const double level =
            sn_baseline_level(baseline, 0, own->keys[sn_key_sided(key, side ^ exchanged)].at);
        const double wanted =
            sn_baseline_level(baseline, 1, theirs->keys[sn_key_sided(key, side)].at);
        gap += sn_min(fabs(level - wanted) / self->film->size, WORST_GAP);
    }
    return gap;
}

static double frame_cost(const mender *self, int frame, int exchanged)
{
    double cost = exchanged * OVERRULING_COST * count_pairs(self, frame);
    for (int other = 0; other < self->other_count; other++) {
        for (int key = self->limb.first; key <= self->limb.last; key++) {
            cost +=
                DISAGREEMENT_COST * gap_to(self, other, frame, key, exchanged) / self->other_count;
        }
    }
    return cost / self->take->rate;
}

static void advance(const mender *self, step *next, double costs[STATES])
{
    const double own[2] = {frame_cost(self, next->frame, 0), frame_cost(self, next->frame, 1)};
    const double switching = SWITCH_COST * count_pairs(self, next->frame);
    double best[STATES] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (int history = 0; history < 2 * STATES; history++) {
        const int state = history % STATES;
        const bool switches = state == 1 || state == 2;
        const double cost = costs[history / 2] + jump_cost(self, next, history) + own[state & 1] +
                            switches * switching;
        if (cost < best[state]) {
            best[state] = cost;
            next->came_from[state] = (uint8_t)(history / 2);
        }
    }
    for (int state = 0; state < STATES; state++) {
        costs[state] = best[state];
    }
}

static void exchange(sn_person *person, limb keys)
{
    for (int key = keys.first; key <= keys.last; key++) {
        const sn_sighting left = person->keys[key];
        person->keys[key] = person->keys[sn_key_mirrored(key)];
        person->keys[sn_key_mirrored(key)] = left;
    }
}

/* `steps` has room for two more than the frames. Toggles `bit` in the frames that it exchanges. */
static void mend_limb(const mender *self, step *steps, uint8_t *exchanged, int bit)
{
    double costs[STATES] = {0};
    int count = 2;
    for (int frame = 0; frame < self->take->frame_count; frame++) {
        if (count_pairs(self, frame) > 0) {
            if (count == 2) {
                steps[0].frame = steps[1].frame = frame;
            }
            steps[count].frame = frame;
            advance(self, &steps[count++], costs);
        }
    }
    int state = 0;
    for (int i = 1; i < STATES; i++) {
        state = costs[i] < costs[state] ? i : state;
    }
    for (int i = count - 1; i >= 2; state = steps[i--].came_from[state]) {
        if (state & 1) {
            exchange(&self->film->frames[steps[i].frame], self->limb);
            exchanged[steps[i].frame] ^= (uint8_t)bit;
        }
    }
}

static void mend_view(sn_take *take, int view, bool compares, step *steps, uint8_t *exchanged)
{
    mender self = {.take = take, .film = &take->views[view]};
    for (int other = 0; compares && other < take->view_count; other++) {
        if (other != view) {
            self.baselines[self.other_count] =
                sn_baseline_between(&self.film->camera, &take->views[other].camera);
            self.others[self.other_count++] = &take->views[other];
        }
    }
    for (int i = 0; i < SN_COUNT(LIMBS); i++) {
        self.limb = LIMBS[i];
        mend_limb(&self, steps, exchanged, 1 << i);
    }
    self.film->swapped = 0;
    for (int frame = 0; frame < take->frame_count; frame++) {
        self.film->swapped += exchanged[frame] != 0;
    }
}

/* Each view is first mended alone. The last goes first, since it is the side of a pair that most
 * often has the limbs wrong. */
bool sn_take_mend_swaps(sn_context *cx, sn_take *take)
{
    SN_SCRATCH(scratch, cx);
    step *steps = SN_NEW(&scratch, step, take->frame_count + 2);
    uint8_t *exchanged = SN_NEW(&scratch, uint8_t, take->frame_count * take->view_count);
    if (!steps || !exchanged) {
        return false;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (int view = take->view_count - 1; view >= 0; view--) {
            mend_view(take, view, pass == 1, steps,
                      exchanged + (size_t)view * (size_t)take->frame_count);
        }
    }
    return true;
}
