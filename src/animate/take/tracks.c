/* Detectors list people in any order. Each is linked to the nearest one of a moment before, and
 * the pieces of a track that broke are joined again. Distances are in body sizes. */
#include <stdlib.h>

#include "animate/take/films.h"
#include "base/error.h"
#include "measure/capture/series.h"

static const double MEMORY_SECONDS = 0.3;
static const double LINK_DISTANCE = 0.2;
static const double REJOIN_DISTANCE = 0.5;
static const double TOP_SPEED = 2; /* a second */
static const double REJOIN_SIZE_RATIO = 1.5;
/* Limbs that stray this far from their mean places make a person twice as prominent. */
static const double LIVELY = 0.03;
static const double MOST_LIVELINESS = 2;

typedef struct track {
    int first, last; /* people, linked by tracker.next */
    double prominence;
    bool used;
} track;

typedef struct link {
    double distance;
    int track, person;
} link;

typedef struct tracker {
    const sn_person *people;
    double rate;
    int *next; /* the same person's next sighting, or 0 */
    SN_LIST(track) tracks;
    sn_int_list recent; /* tracks */
    SN_LIST(link) links;
} tracker;

static sn_box box_of(const sn_person *person)
{
    sn_box box = SN_EMPTY_BOX;
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        box = sn_seen(person->keys[key]) ? sn_box_with(box, person->keys[key].at) : box;
    }
    return box;
}

double sn_person_size(const sn_person *person)
{
    const sn_box box = box_of(person);
    return sn_box_is_empty(box) ? 0 : sn_length(sn_box_size(box));
}

sn_vec2 sn_person_centre(const sn_person *person)
{
    sn_vec2 sum = {0};
    double count = 0;
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        if (sn_seen(person->keys[key])) {
            sum = sn_add(sum, person->keys[key].at);
            count++;
        }
    }
    return count > 0 ? sn_scale(sum, 1 / count) : sum;
}

/* The median over keypoints, whichever way round left and right are. */
static double distance_between(const sn_person *a, const sn_person *b)
{
    double distances[SN_KEY_COUNT];
    int count = 0;
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        const sn_sighting mirrored = b->keys[sn_key_mirrored(key)];
        if (sn_seen(a->keys[key]) && sn_seen(b->keys[key])) {
            distances[count++] =
                sn_min(sn_distance(a->keys[key].at, b->keys[key].at),
                       sn_seen(mirrored) ? sn_distance(a->keys[key].at, mirrored.at) : INFINITY);
        }
    }
    const double size = sn_max(sn_person_size(a), sn_person_size(b));
    return count > 0 ? sn_series_quantile(distances, count, 0.5) / size : INFINITY;
}

static double reach_between(const tracker *self, const sn_person *a, const sn_person *b)
{
    return TOP_SPEED * abs(a->frame - b->frame) / self->rate;
}

static double prominence_of(const sn_person *person)
{
    double confidence = 0;
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        confidence += person->keys[key].confidence;
    }
    return confidence * sn_person_size(person);
}

static int by_distance(const void *a, const void *b)
{
    const link *first = a;
    const link *second = b;
    if (first->distance != second->distance) {
        return first->distance < second->distance ? -1 : 1;
    }
    return first->track != second->track ? first->track - second->track
                                         : first->person - second->person;
}

/* Also forgets the tracks that ended too long ago. */
static bool list_links(sn_context *cx, tracker *self, int first, int end)
{
    int kept = 0;
    self->links.count = 0;
    for (int i = 0; i < self->recent.count; i++) {
        const int index = self->recent.items[i];
        const sn_person *last = &self->people[self->tracks.items[index].last];
        if (self->people[first].frame - last->frame > 1 + MEMORY_SECONDS * self->rate) {
            continue;
        }
        self->recent.items[kept++] = index;
        for (int person = first; person < end; person++) {
            const double distance = distance_between(last, &self->people[person]);
            if (distance < LINK_DISTANCE + reach_between(self, last, &self->people[person]) &&
                !SN_PUSH(cx, &self->links, (link){distance, index, person})) {
                return false;
            }
        }
    }
    self->recent.count = kept;
    if (self->links.count > 1) {
        qsort(self->links.items, (size_t)self->links.count, sizeof(link), by_distance);
    }
    return true;
}

static bool link_frame(sn_context *cx, tracker *self, int first, int end)
{
    bool linked[SN_MAX_PEOPLE] = {false};
    if (!list_links(cx, self, first, end)) {
        return false;
    }
    for (int i = 0; i < self->links.count; i++) {
        const int person = self->links.items[i].person;
        track *extended = &self->tracks.items[self->links.items[i].track];
        if (!linked[person - first] && extended->last < first) {
            linked[person - first] = true;
            self->next[extended->last] = person;
            extended->last = person;
            extended->prominence += prominence_of(&self->people[person]);
        }
    }
    for (int person = first; person < end; person++) {
        const track begun = {person, person, prominence_of(&self->people[person]), false};
        if (!linked[person - first] && !(SN_PUSH(cx, &self->recent, self->tracks.count) &&
                                         SN_PUSH(cx, &self->tracks, begun))) {
            return false;
        }
    }
    return true;
}

static int by_prominence(const void *a, const void *b)
{
    const track *first = a;
    const track *second = b;
    if (first->prominence != second->prominence) {
        return first->prominence > second->prominence ? -1 : 1;
    }
    return first->first - second->first;
}

static void add_to_film(const tracker *self, track *piece, sn_film *film)
{
    int person = piece->first;
    do {
        film->frames[self->people[person].frame] = self->people[person];
        person = self->next[person];
    } while (person > 0);
    film->prominence += piece->prominence;
    piece->used = true;
}

/* Frames in which the film's person is absent have the frame -1. */
static bool continues_film(const tracker *self, const sn_film *film, int frame_count,
                           const sn_person *end, int direction)
{
    int frame = end->frame;
    while (frame >= 0 && frame < frame_count && film->frames[frame].frame < 0) {
        frame += direction;
    }
    if (frame < 0 || frame >= frame_count) {
        return false;
    }
    const sn_person *near = &film->frames[frame];
    const double ratio = sn_person_size(end) / sn_person_size(near);
    return sn_max(ratio, 1 / ratio) < REJOIN_SIZE_RATIO &&
           distance_between(end, near) < REJOIN_DISTANCE + reach_between(self, end, near);
}

/* Someone who is ever in view beside the film's person is another person. */
static bool belongs_to_film(const tracker *self, const track *piece, const sn_film *film,
                            int frame_count)
{
    int person = piece->first;
    do {
        if (film->frames[self->people[person].frame].frame >= 0) {
            return false;
        }
        person = self->next[person];
    } while (person > 0);
    return continues_film(self, film, frame_count, &self->people[piece->first], -1) ||
           continues_film(self, film, frame_count, &self->people[piece->last], 1);
}

/* How far wrists and ankles stray from their mean places on the body, in pixels. */
static double limb_movement(const sn_film *film, int frame_count)
{
    const int ends[][2] = {{SN_KEY_WRIST, SN_KEY_SHOULDER}, {SN_KEY_ANKLE, SN_KEY_HIP}};
    double movement = 0;
    for (int limb = 0; limb < 4; limb++) {
        sn_vec2 sum = {0};
        double squares = 0;
        double count = 0;
        for (int frame = 0; frame < frame_count; frame++) {
            const sn_sighting tip =
                film->frames[frame].keys[sn_key_sided(ends[limb / 2][0], limb % 2)];
            const sn_sighting root =
                film->frames[frame].keys[sn_key_sided(ends[limb / 2][1], limb % 2)];
            if (sn_seen(tip) && sn_seen(root)) {
                const sn_vec2 span = sn_sub(tip.at, root.at);
                sum = sn_add(sum, span);
                squares += sn_dot(span, span);
                count++;
            }
        }
        movement += count > 0 ? sqrt(sn_max(squares - sn_dot(sum, sum) / count, 0) / count) / 4 : 0;
    }
    return movement;
}

static bool size_up(sn_context *cx, sn_film *film, int frame_count)
{
    SN_SCRATCH(scratch, cx);
    sn_number_list sizes = {0};
    for (int frame = 0; frame < frame_count; frame++) {
        if (film->frames[frame].frame >= 0 &&
            !SN_PUSH(&scratch, &sizes, sn_person_size(&film->frames[frame]))) {
            return false;
        }
    }
    film->size = sn_series_quantile(sizes.items, sizes.count, 0.5);
    film->prominence *=
        1 + sn_min(limb_movement(film, frame_count) / film->size / LIVELY, MOST_LIVELINESS);
    return true;
}

static bool make_film(sn_context *cx, tracker *self, int seed, int frame_count, sn_film *film)
{
    film->frames = SN_NEW(cx, sn_person, frame_count);
    if (!film->frames) {
        return false;
    }
    for (int frame = 0; frame < frame_count; frame++) {
        film->frames[frame].frame = -1;
    }
    for (int i = seed; i < self->tracks.count; i++) {
        track *piece = &self->tracks.items[i];
        if (i == seed || (!piece->used && belongs_to_film(self, piece, film, frame_count))) {
            add_to_film(self, piece, film);
        }
    }
    return size_up(cx, film, frame_count);
}

int sn_track_people(sn_context *cx, const sn_take *take, const sn_footage *footage,
                    const sn_film *blank, sn_film candidates[SN_MOST_CANDIDATES])
{
    SN_SCRATCH(scratch, cx);
    tracker self = {.people = footage->people,
                    .rate = take->rate,
                    .next = SN_NEW(&scratch, int, footage->person_count)};
    for (int first = 0, end = 0; self.next && first < footage->person_count; first = end) {
        while (end < footage->person_count && end - first < SN_MAX_PEOPLE &&
               footage->people[end].frame == footage->people[first].frame) {
            end++;
        }
        if (!link_frame(&scratch, &self, first, end)) {
            return 0;
        }
    }
    if (self.tracks.count == 0) {
        sn_fail(cx, footage->file, NULL,
                "nobody is seen with any confidence; check the detector's output");
        return 0;
    }
    qsort(self.tracks.items, (size_t)self.tracks.count, sizeof(track), by_prominence);
    int count = 0;
    for (int i = 0; i < self.tracks.count && count < SN_MOST_CANDIDATES; i++) {
        sn_film film = *blank;
        if (self.tracks.items[i].used) {
            continue;
        }
        if (!make_film(cx, &self, i, take->frame_count, &film)) {
            return 0;
        }
        int place = count++;
        for (; place > 0 && candidates[place - 1].prominence < film.prominence; place--) {
            candidates[place] = candidates[place - 1];
        }
        candidates[place] = film;
    }
    return count;
}
