#include "formats/character/face_json.h"

#include "base/builtin.h"
#include "base/memory.h"
#include "formats/json/json.h"

static const char FILE_NAME[] = "controls/face.json";

static double required(sn_json object, const char *key)
{
    return sn_json_number(sn_json_require(sn_json_get(object, key)), 0);
}

static double optional(sn_json object, const char *key)
{
    return sn_json_number(sn_json_get(object, key), 0);
}

static sn_mouth_shape read_mouth(sn_json json, const char *name)
{
    sn_json_object(json, "width raise drop round square bow corners teeth tongue");
    return (sn_mouth_shape){
        .name = name,
        .width = required(json, "width"),
        .raise = required(json, "raise"),
        .drop = required(json, "drop"),
        .round = required(json, "round"),
        .square = optional(json, "square"),
        .bow = required(json, "bow"),
        .corners = required(json, "corners"),
        .teeth = required(json, "teeth"),
        .tongue = required(json, "tongue"),
    };
}

static sn_lid_shape read_lids(sn_json json)
{
    sn_json_object(sn_json_require(json), "upper lower slant arch shutBend");
    return (sn_lid_shape){
        .upper = optional(json, "upper"),
        .lower = optional(json, "lower"),
        .slant = optional(json, "slant"),
        .arch = optional(json, "arch"),
        .shut_bend = optional(json, "shutBend"),
    };
}

static sn_brow_shape read_brow(sn_json json)
{
    sn_json_object(sn_json_require(json), "inner outer arch pinch");
    return (sn_brow_shape){
        .inner = optional(json, "inner"),
        .outer = optional(json, "outer"),
        .arch = optional(json, "arch"),
        .pinch = optional(json, "pinch"),
    };
}

static sn_mood read_mood(sn_json json, const char *name)
{
    sn_json_object(json, "bend keep width height opensFrom resting lids brow");
    const sn_json resting = sn_json_get(json, "resting");
    return (sn_mood){
        .name = name,
        .bend = required(json, "bend"),
        .keep = required(json, "keep"),
        .width = required(json, "width"),
        .height = required(json, "height"),
        .resting = sn_json_has(resting) ? read_mouth(resting, name) : (sn_mouth_shape){0},
        .opens_from = sn_json_within(sn_json_get(json, "opensFrom"), 0, 0, 0.99),
        .lids = read_lids(sn_json_get(json, "lids")),
        .brow = read_brow(sn_json_get(json, "brow")),
    };
}

static void read_expressions(sn_json root, sn_face_recipe *recipe)
{
    static const char *const VISEMES[SN_FACE_VISEME_COUNT] = {"aa", "ih", "ou", "ee", "oh"};
    static const char *const MOODS[SN_MOOD_COUNT] = {"happy", "sad", "angry", "surprised",
                                                     "relaxed"};
    for (int i = 0; i < SN_FACE_VISEME_COUNT; i++) {
        const sn_json shape = sn_json_get(sn_json_get(root, "visemes"), VISEMES[i]);
        recipe->visemes[i] = read_mouth(sn_json_require(shape), VISEMES[i]);
    }
    for (int i = 0; i < SN_MOOD_COUNT; i++) {
        const sn_json mood = sn_json_get(sn_json_get(root, "moods"), MOODS[i]);
        recipe->moods[i] = read_mood(sn_json_require(mood), MOODS[i]);
    }
    recipe->shut_thickness = required(root, "shutThickness");
    recipe->jaw_drop = required(root, "jawDrop");
    recipe->shut_lids = read_lids(sn_json_get(root, "shutLids"));
    recipe->wide_lids = read_lids(sn_json_get(root, "wideLids"));
    recipe->downcast_lids = read_lids(sn_json_get(root, "downcastLids"));
    recipe->inner_brow = read_brow(sn_json_get(root, "innerBrow"));
    recipe->outer_brow = read_brow(sn_json_get(root, "outerBrow"));
}

static void read_turn(sn_json root, sn_face_recipe *recipe)
{
    static const char *const VIEWS[] = {"front", "threeQuarter", "side"};
    for (int i = 0; i < SN_COUNT(VIEWS); i++) {
        const sn_json view = sn_json_get(sn_json_get(root, "turns"), VIEWS[i]);
        recipe->turns[i] = (sn_turn_range){required(view, "toward"), required(view, "away"),
                                           required(view, "nod")};
    }
    const sn_json depths = sn_json_get(root, "depths");
    const sn_vec2 widths =
        sn_json_point(sn_json_require(sn_json_get(root, "eyeWidths")), (sn_vec2){1, 1});
    recipe->cut_out_turn = required(root, "cutOutTurn");
    recipe->eye_depth = required(depths, "eye");
    recipe->mouth_depth = required(depths, "mouth");
    recipe->nose_depth = required(depths, "nose");
    recipe->narrowest = widths.x;
    recipe->widest = widths.y;
    recipe->pupil_lead = required(root, "pupilLead");
    recipe->hair_sway = required(root, "hairSway");
    recipe->hair_raise = required(root, "hairRaise");
    recipe->ear_sway = required(root, "earSway");
}

const sn_face_recipe *sn_face_recipe_load(sn_context *cx)
{
    SN_SCRATCH(scratch, cx);
    const sn_json root = sn_json_parse_file(cx, &scratch, sn_builtin_bytes(FILE_NAME), FILE_NAME);
    sn_face_recipe *recipe = SN_NEW(cx, sn_face_recipe, 1);
    if (!recipe || sn_failed(cx)) {
        return NULL;
    }
    sn_json_object(root, "visemes shutThickness jawDrop moods shutLids wideLids downcastLids "
                         "innerBrow outerBrow turns cutOutTurn depths eyeWidths pupilLead "
                         "hairSway hairRaise earSway");
    read_expressions(root, recipe);
    read_turn(root, recipe);
    return sn_failed(cx) ? NULL : recipe;
}
