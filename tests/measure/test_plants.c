#include "measure/plants.h"
#include "support/support.h"

enum {
    FRAMES = 600
};

static sn_plant_sample samples[FRAMES];

/* A point on the ground that moves at `speed` in the frames from `first` to `last`. */
static void move(int first, int last, double speed, double rate)
{
    for (int i = first; i <= last; i++) {
        samples[i] = (sn_plant_sample){.at.x = i == 0 ? 0 : samples[i - 1].at.x + speed / rate};
    }
}

static sn_plant_list find(sn_plant_rule rule, double rate, int count)
{
    sn_plant_list plants = {0};
    assert_true(sn_plants_find(cx, rule, rate, samples, count, &plants));
    return plants;
}

static void the_strict_rule_matches_its_definition(void **state)
{
    bool resting[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        move(i, i, random_between(0, 0.19), 60);
        samples[i].height = random_between(0, 0.045);
    }
    for (int i = 0; i < FRAMES; i++) {
        const int to = i == 0 ? 1 : i;
        resting[i] =
            samples[i].height < 0.04 && (samples[to].at.x - samples[to - 1].at.x) * 60 < 0.15;
    }
    const sn_plant_list plants = find(sn_plant_rule_strict(), 60, FRAMES);
    int seen = 0;
    for (int first = 0, end = 0; first < FRAMES; first = end + 1) {
        for (end = first; end < FRAMES && resting[end]; end++) {
        }
        if (end - first >= 3) {
            assert_int_equal(plants.items[seen].first, first);
            assert_int_equal(plants.items[seen++].last, end - 1);
        }
    }
    assert_true(seen > 20);
    assert_int_equal(plants.count, seen);
}

static void short_gaps_are_joined_unless_the_foot_stepped(void **state)
{
    move(0, 59, 0, 120);
    move(60, 65, 0.7, 120);
    move(66, 119, 0, 120);
    assert_int_equal(find(sn_plant_rule_strict(), 120, 120).count, 2);
    assert_int_equal(find(sn_plant_rule_bridged(), 120, 120).count, 1);
    assert_int_equal(find(sn_plant_rule_wide(), 120, 120).count, 1);
    move(60, 65, 3, 120);
    move(66, 119, 0, 120);
    assert_int_equal(find(sn_plant_rule_wide(), 120, 120).count, 2);
}

static void a_speed_between_the_limits_keeps_a_plant_but_starts_none(void **state)
{
    const double between = (sn_plant_rule_wide().speed + sn_plant_rule_wide().release_speed) / 2;
    move(0, 59, between, 60);
    assert_int_equal(find(sn_plant_rule_wide(), 60, 60).count, 0);
    move(0, 9, 0, 60);
    move(10, 59, between, 60);
    const sn_plant_list plants = find(sn_plant_rule_wide(), 60, 60);
    assert_int_equal(sn_plants_frame_count(&plants), 60);
}

static void supplied_contacts_decide(void **state)
{
    move(0, 29, 2, 30);
    for (int i = 0; i < 30; i++) {
        samples[i].has_contact = true;
        samples[i].contact = (i >= 5 && i <= 9) || i == 20 || i == 21 ? 0.5 : 0.49;
    }
    const sn_plant_list plants = find(sn_plant_rule_strict(), 30, 30);
    assert_int_equal(plants.count, 1);
    assert_int_equal(plants.items[0].first, 5);
    assert_int_equal(plants.items[0].last, 9);
}

static void check_verdict(void *user, const sn_plant_verdict *verdict)
{
    int *visited = user;
    assert_int_equal(verdict->frame, (*visited)++);
    assert_int_equal(verdict->begins, verdict->frame == 0);
    assert_near(verdict->slide, verdict->frame * 0.001, 1e-9);
}

static void frames_are_visited_in_order_soon_after_they_come(void **state)
{
    int visited = 0;
    sn_plant_detector *detector =
        sn_plants_begin(cx, sn_plant_rule_wide(), 100, check_verdict, &visited);
    for (int i = 0; i < 5000; i++) {
        sn_plants_add(detector, (sn_plant_sample){.at.x = i * 0.001});
        assert_true(visited >= i - 30);
    }
    sn_plants_finish(detector);
    assert_int_equal(visited, 5000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_strict_rule_matches_its_definition),
        TEST(short_gaps_are_joined_unless_the_foot_stepped),
        TEST(a_speed_between_the_limits_keeps_a_plant_but_starts_none),
        TEST(supplied_contacts_decide),
        TEST(frames_are_visited_in_order_soon_after_they_come),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
