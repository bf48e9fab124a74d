/* Every value of a rig is damaged in turn. The rig must then be refused with a message that names
 * the file, or else be written, read back and played; the sanitizers watch both. */
#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "sinew/build.h"
#include "sinew/weights.h"
#include "support/play.h"

static const char *const WRONG_VALUES[] = {"null", "[]",   "{}",   "\"\"",  "\"root\"",   "0", "-1",
                                           "1e8",  "1e-9", "true", "[0,0]", "{\"a\":[1]}"};

static bool save_and_play(sn_context *scratch, const sn_rig *rig)
{
    FILE *stream = fopen("saved.json", "wb");
    const bool written = sn_rig_write(scratch, stream, rig);
    fclose(stream);
    if (!written) {
        return false;
    }
    const sn_rig *saved = sn_rig_read(scratch, "saved.json");
    assert_no_error();
    sn_player *player = sn_player_create(scratch, saved, &(sn_play_options){0});
    return player && sn_player_pose(scratch, player, 0.1, sn_pose_create(scratch, saved));
}

static bool is_accepted(const cJSON *document)
{
    SN_SCRATCH(scratch, cx);
    char *text = cJSON_PrintUnformatted(document);
    write_text("rig.json", text);
    free(text);
    const sn_solve_options options = sn_solve_defaults();
    sn_rig *rig = sn_rig_read(&scratch, "rig.json");
    if (rig && sn_rig_decode_pictures(&scratch, rig) && sn_rig_build(&scratch, rig) &&
        sn_weights_solve(&scratch, rig, &options) && save_and_play(&scratch, rig)) {
        return true;
    }
    assert_error(".json");
    return false;
}

/* Returns how many of the damaged documents were refused. */
static int damage_values(const cJSON *document, cJSON *parent, int tries)
{
    int refused = 0;
    for (cJSON *value = parent->child; value; value = value->next) {
        const cJSON sound = *value;
        for (int i = 0; i < tries; i++) {
            cJSON *wrong = cJSON_Parse(WRONG_VALUES[random_below(SN_COUNT(WRONG_VALUES))]);
            *value = *wrong;
            value->next = sound.next;
            value->string = sound.string;
            refused += !is_accepted(document);
            cJSON_Delete(wrong);
        }
        *value = sound;
        refused += damage_values(document, value, tries);
    }
    return refused;
}

static void damage_fixture(const char *name)
{
    cx->diagnostics->warn = NULL;
    cJSON *document = cJSON_Parse(
        assert_exit(0, "cp \"$PROJECT/examples/fox/brows.png\" patch.png; cat \"$FIXTURES/%s\"",
                    name)
            .out);
    assert_true(is_accepted(document));
    assert_true(damage_values(document, document, 2) > 100);
    cJSON_Delete(document);
}

static void damaged_drawings_are_refused_or_play(void **state)
{
    damage_fixture("everything.rig.json");
}

static void damaged_deformers_are_refused_or_play(void **state)
{
    damage_fixture("deformed.rig.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(damaged_drawings_are_refused_or_play),
        TEST(damaged_deformers_are_refused_or_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
