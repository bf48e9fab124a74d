/* Keypoints and calibrations, as their programs write them. */
#include "animate/take/camera.h"
#include "support/support.h"

/* Point i of frame t lies at (100 + i, 200 + t), with a confidence of 0.5. */
#define POINTS(count) "def points($t): [range(" #count ") | [100 + ., 200 + $t, 0.5]]; "
#define FRAMES "[range(5) as $t | "

static sn_footage read_view(const char *path)
{
    sn_footage footage;
    sn_footage_read(cx, path, NULL, &footage);
    assert_no_error();
    return footage;
}

static sn_footage made_by(const char *program, const char *layout, int left_ankle)
{
    assert_exit(0, "jq -nc '%s' > view.json", program);
    const sn_footage footage = read_view("view.json");
    assert_string_equal(footage.layout, layout);
    assert_int_equal(footage.frame_count, 5);
    const sn_person *last = &footage.people[footage.person_count - 1];
    assert_int_equal(last->frame, 4);
    assert_near(last->keys[SN_KEY_ANKLE].at.x, 100 + left_ankle, 0);
    assert_near(last->keys[SN_KEY_ANKLE].at.y, 204, 0);
    assert_near(last->keys[SN_KEY_ANKLE].confidence, 0.5, 0);
    return footage;
}

static void every_nesting_reads_alike(void **state)
{
    made_by(POINTS(18) FRAMES
            "{version: 1.3, people: [{person_id: [-1], pose_keypoints_2d: points($t) | flatten}]}]",
            "coco18", 13);
    made_by(
        POINTS(17) FRAMES
        "{image_id: \"\\($t).jpg\", category_id: 1, keypoints: points($t) | flatten, score: 2.9}]",
        "coco17", 15);
    made_by(POINTS(26) FRAMES "{frame_id: $t, instances: [{keypoints: points($t) | map(.[:2]), "
                              "keypoint_scores: points($t) | map(.[2])}]}]"
                              " | {meta_info: {}, instance_info: .}",
            "halpe26", 15);
    made_by(POINTS(133) "range(5) as $t | {frame: ($t + 1), predictions: [{keypoints: points($t) | "
                        "flatten}]}",
            "coco133", 15);
    made_by(POINTS(17) FRAMES "points($t)]", "coco17", 15);
    made_by(POINTS(33) FRAMES "points($t) | map([.[0], .[1], -3, .[2]])]", "mediapipe", 27);
    made_by(POINTS(33) FRAMES "if $t == 2 then {pose_landmarks: null} else"
                              " {pose_landmarks: [points($t) | map({x: .[0], y: .[1], z: 0, "
                              "visibility: .[2], presence: 1})], pose_world_landmarks: []} end]",
            "mediapipe", 27);
    made_by(FRAMES "[{keypoints: [{name: \"nose\", x: 1, y: 9}, {name: \"left_ankle\", x: 107, y: "
                   "(200 + $t), score: 0.5}]}]]",
            "named", 7);
    made_by(FRAMES "{landmarks: {LEFT_ANKLE: {x: 107, y: (200 + $t), visibility: 0.5}}}]", "named",
            7);
}

static void coco_annotations_name_their_points_and_size(void **state)
{
    const sn_footage footage =
        made_by(POINTS(3) "{images: [range(5) | {id: (. + 1), width: 640, height: 480}], "
                          "categories: [{keypoints: [\"nose\", \"tail\", \"left_ankle\"]}],"
                          " annotations: [(4, 1, 2) as $t | {image_id: ($t + 1), keypoints: "
                          "points($t) | flatten}]}",
                "named", 2);
    assert_near(footage.size.y, 480, 0);
    assert_int_equal(footage.people[0].frame, 1);
}

static void a_folder_is_read_by_its_numbers(void **state)
{
    assert_exit(0, "mkdir cam; for t in 8 9 11 12; do jq -nc '" POINTS(
                       26) "{people: [{pose_keypoints_2d: points('$t') | flatten}]}'"
                           " | sed 's/100,/NaN,/' > cam/take2_${t}_keypoints.json; done; echo '{}' "
                           "> cam/notes.json; echo x > cam/._1.json");
    const sn_footage footage = read_view("cam");
    assert_int_equal(footage.frame_count, 5);
    assert_int_equal(footage.people[2].frame, 3);
    assert_near(footage.people[2].keys[SN_KEY_HEEL].at.y, 211, 0);
    assert_near(footage.people[2].keys[SN_KEY_NOSE].confidence, 0, 0);
    assert_contains(warnings(), "notes.json");
}

static void the_two_layouts_of_25_points_are_told_apart(void **state)
{
    static const char BODY_25[] =
        "[10,30,30,60,90,30,60,90,90,90,130,170,90,130,170,8,8,10,10,178,178,176,178,178,176]";
    static const char BODY_25B[] =
        "[10,8,8,10,10,30,30,60,60,90,90,90,90,130,130,170,170,25,1,178,178,176,178,178,176]";
    assert_exit(0,
                "jq -n '[range(4) | %s | map([50, ., 1])]' > a.json; jq -n '[range(4) | %s | "
                "map([50, ., 1])]' > b.json",
                BODY_25, BODY_25B);
    assert_string_equal(read_view("a.json").layout, "body25");
    assert_string_equal(read_view("b.json").layout, "body25b");
}

static void bad_keypoints_are_refused_with_their_place(void **state)
{
    static const char *const CASES[][2] = {
        {"[[1,2,3,4,5,6,7]]", "[0]: 7 numbers"},
        {"[[1,2,1,3,4,1],[1,2,1,3,4,1,5,6,1]]", "3 keypoints after people with 2"},
        {"[[1,2,1,3,4,1],[],[],[]]", "2 keypoints, which fits no layout"},
        {"{'people':[{'pose_keypoints_2d':[1,2,1,3,4,1]}]}", "1 frames are too few"},
        {"[{'people':[]}]", "nobody is in any frame"},
        {"{'schema':'sinew.rig/1'}", "this is a rig, not keypoints"},
        {"{'bones':[]}", "no keypoints here"},
        {"[{'image_id':0,'keypoints':[1,2,1,3,4,1]},{'image_id':1,'keypoints':[]},{'image_id':"
         "900000,'keypoints':[]}]",
         "span 900001 frames"},
        {"[{'people':\n[{'pose_keypoints_2d':[1,2", "view.json:2"},
    };
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        sn_footage footage;
        write_json("view.json", CASES[i][0]);
        assert_false(sn_footage_read(cx, "view.json", NULL, &footage));
        assert_error(CASES[i][1]);
    }
}

static void write_toml(void)
{
    assert_exit(
        0,
        "for n in 1 2 3; do printf '[cam_%%s] # a note\\r\\nname = \"cam0%%s\"\\nsize = [ 640.0, "
        "480,]\\n"
        "matrix = [[500, 0, 320],\\n [0, 500, 240], [0, 0, 1]]\\ndistortions = [-1e-1, 0, 0, 0]\\n"
        "rotation = [0, 0, 1.5707963]\\ntranslation = [0, 0, %%s]\\nfisheye = false\\n' $n $n $n; "
        "done > c.toml;"
        " printf '[metadata]\\nerror = 0.0\\n' >> c.toml");
}

static void toml_and_json_give_the_same_camera(void **state)
{
    write_toml();
    static const char CAMERA[] =
        "{'size':[640,480],'matrix':[[500,0,320],[0,500,240],[0,0,1]],'distortions':[-0.1],"
        "'rotation':[[0,-1,0],[1,0,0],[0,0,1]],'translation':[0,0,2]}";
    write_json("c.json",
               sn_format(cx, "{'schema':'sinew.cameras/1','cameras':[%s,%s]}", CAMERA, CAMERA));
    for (int i = 0; i < 2; i++) {
        sn_calibration calibration;
        assert_true(sn_calibration_read(cx, i ? "c.json" : "c.toml", &calibration));
        assert_int_equal(calibration.count, 3 - i);
        const sn_vec2 pixel = sn_camera_project(&calibration.cameras[1], (sn_vec3){1, 0, 0});
        assert_near(sn_distance(pixel, (sn_vec2){320, 490}), 0, 1e-4);
        assert_near(sn_camera_undistort(&calibration.cameras[1], (sn_vec2){320, 483.75}).y, 490,
                    1e-4);
    }
    assert_string_equal(warnings(), "");
}

static void views_find_their_cameras(void **state)
{
    write_toml();
    sn_calibration calibration;
    assert_true(sn_calibration_read(cx, "c.toml", &calibration));
    const sn_footage numbered[] = {{.file = "take7/cam3_json/"}, {.file = "take7/cam1.json"}};
    const sn_footage plain[] = {{.file = "a"}, {.file = "b"}, {.file = "c"}};
    const char *const names[] = {"cam02", "3"};
    assert_string_equal(sn_calibration_match(cx, &calibration, numbered, 2, NULL, 0)[0].name,
                        "cam03");
    assert_string_equal(sn_calibration_match(cx, &calibration, plain, 3, NULL, 0)[1].name, "cam02");
    assert_string_equal(sn_calibration_match(cx, &calibration, plain, 2, names, 2)[1].name,
                        "cam03");
    assert_null(sn_calibration_match(cx, &calibration, plain, 2, NULL, 0));
    assert_error("--use cam01,cam02");
}

static void bad_calibrations_are_refused_with_their_place(void **state)
{
    static const char *const CASES[][2] = {
        {"s/^translation.*//", "cam_1.translation"},
        {"s/480,]/480/", "bad.toml:4"},
        {"s/\\[500, 0, 320/[0, 0, 320/", "fx and fy over 0"},
        {"s/^rotation.*/rotation = [[1,0,0],[0,1,0],[0,0,-1]]/", "scales or mirrors"},
        {"10,$d", "1 cameras are too few"},
    };
    write_toml();
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        sn_calibration calibration;
        assert_exit(0, "sed '%s' c.toml > bad.toml", CASES[i][0]);
        assert_false(sn_calibration_read(cx, "bad.toml", &calibration));
        assert_error(CASES[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_nesting_reads_alike),
        TEST(coco_annotations_name_their_points_and_size),
        TEST(a_folder_is_read_by_its_numbers),
        TEST(the_two_layouts_of_25_points_are_told_apart),
        TEST(bad_keypoints_are_refused_with_their_place),
        TEST(toml_and_json_give_the_same_camera),
        TEST(views_find_their_cameras),
        TEST(bad_calibrations_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
