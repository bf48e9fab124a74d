/* Joints found in limbs whose true joints are known. */
#include "build/recognise/figure.h"

typedef struct drawn_limb {
    sn_vec2 root, middle, end;
    double width, length;
    sn_vec2 onward; /* the direction of the lower half */
} drawn_limb;

static drawn_limb random_limb(sn_vec2 root, double degrees, double bend, double length)
{
    drawn_limb limb = {root, .width = length * random_between(0.1, 0.18), .length = length};
    const double upper = length * random_between(0.46, 0.54);
    limb.onward = sn_direction(degrees + bend);
    limb.middle = sn_add(root, sn_scale(sn_direction(degrees), upper));
    limb.end = sn_add(limb.middle, sn_scale(limb.onward, length - upper));
    return limb;
}

/* One shape, which goes on to `tip`. */
static const char *one_piece(const char *name, drawn_limb limb, sn_vec2 tip)
{
    return sn_format(cx,
                     "<path id='%s' d='M%g %gL%g %g %g %g %g %g' fill='none' stroke='#246' "
                     "stroke-width='%g' stroke-linecap='round' stroke-linejoin='round'/>",
                     name, limb.root.x, limb.root.y, limb.middle.x, limb.middle.y, limb.end.x,
                     limb.end.y, tip.x, tip.y, limb.width);
}

static void assert_limb(const sn_puppet *puppet, sn_joint_kind root, drawn_limb limb, double share)
{
    assert_joint(puppet, root, SN_SIDE_RIGHT, limb.root, share * limb.length);
    assert_joint(puppet, root + 1, SN_SIDE_RIGHT, limb.middle, share * limb.length);
    assert_joint(puppet, root + 2, SN_SIDE_RIGHT, limb.end, share * limb.length);
}

static recognised with_limb(const char *art)
{
    return recognise(
        page("data-view='side' data-facing='right'", sn_format(cx, HEAD_AND_TORSO "%s", art)));
}

static double random_bend(int round)
{
    return round % 3 == 0 ? 0 : random_between(30, 100);
}

static void a_one_piece_arm_has_its_joints_at_any_angle(void **state)
{
    for (int i = 0; i < 24; i++) {
        const double bend = (i % 2 ? 1 : -1) * random_bend(i);
        const drawn_limb arm = random_limb(AT(260, 305), random_between(100, 230), bend, 260);
        const sn_vec2 palm = sn_add(arm.end, sn_scale(arm.onward, 0.7 * arm.width));
        const recognised result =
            with_limb(sn_format(cx, "<g id='arm'>%s%s</g>", one_piece("", arm, arm.end),
                                dot("", palm, 0.8 * arm.width)));
        assert_limb(&result.puppet, SN_JOINT_SHOULDER, arm, 0.08);
    }
}

static void a_leg_that_ends_in_its_foot_has_an_ankle_and_a_sole(void **state)
{
    for (int i = 0; i < 24; i++) {
        const double bend = 0.7 * random_bend(i);
        const drawn_limb leg =
            random_limb(AT(300, 540), 90 - bend * random_between(0.4, 1), bend, 380);
        const sn_vec2 ahead = {leg.onward.y, -leg.onward.x};
        const sn_vec2 toe = sn_add(leg.end, sn_scale(ahead, random_between(55, 90)));
        const recognised result = with_limb(one_piece("leg", leg, toe));
        const sn_vec2 sole = sn_scale(leg.onward, leg.width / 2);
        assert_limb(&result.puppet, SN_JOINT_HIP, leg, 0.09);
        assert_joint(&result.puppet, SN_JOINT_HEEL, SN_SIDE_RIGHT, sn_add(leg.end, sole),
                     0.6 * leg.width);
        assert_joint(&result.puppet, SN_JOINT_TOE, SN_SIDE_RIGHT, sn_add(toe, sole),
                     0.6 * leg.width);
    }
}

static void pieces_are_jointed_where_they_overlap(void **state)
{
    for (int i = 0; i < 12; i++) {
        const drawn_limb arm =
            random_limb(AT(260, 305), random_between(100, 230), random_bend(i), 260);
        const sn_vec2 tip = sn_add(arm.end, sn_scale(arm.onward, 60));
        const recognised result = with_limb(sn_format(
            cx, "%s%s%s", bar("bicep", arm.root, arm.middle, arm.width),
            bar("forearm", arm.middle, arm.end, arm.width), bar("glove", arm.end, tip, arm.width)));
        assert_limb(&result.puppet, SN_JOINT_SHOULDER, arm, 0.03);
        assert_joint(&result.puppet, SN_JOINT_FINGERTIP, SN_SIDE_RIGHT, tip, arm.width);
    }
}

static void a_placed_pivot_wins_unless_it_is_far_off(void **state)
{
    static const char ARM[] = "<rect id='arm' x='200' y='280' width='40' height='260' "
                              "style='transform-box:fill-box;transform-origin:%s'/>";
    recognised result = with_limb(sn_format(cx, ARM, "75% 6px"));
    assert_joint(&result.puppet, SN_JOINT_SHOULDER, SN_SIDE_RIGHT, AT(230, 286), 1e-6);
    assert_int_equal(result.puppet.joints[SN_JOINT_SHOULDER][SN_SIDE_RIGHT].evidence,
                     SN_EVIDENCE_PIVOT);

    result = with_limb(sn_format(cx, ARM, "center"));
    assert_joint(&result.puppet, SN_JOINT_SHOULDER, SN_SIDE_RIGHT, AT(220, 300), 6);

    result =
        with_limb("<g id='arm' transform='translate(200 280)'><rect width='40' height='260'/></g>");
    assert_joint(&result.puppet, SN_JOINT_SHOULDER, SN_SIDE_RIGHT, AT(220, 300), 6);
}

static void legs_are_given_one_length(void **state)
{
    const recognised result =
        with_limb(sn_format(cx, "%s%s", bar("far leg", AT(330, 560), AT(330, 900), 40),
                            bar("near leg", AT(270, 530), AT(270, 900), 40)));
    assert_joint(&result.puppet, SN_JOINT_HIP, SN_SIDE_LEFT, AT(330, 545), 4);
    assert_joint(&result.puppet, SN_JOINT_HIP, SN_SIDE_RIGHT, AT(270, 545), 4);
}

static void a_foot_with_no_leg_gets_a_whole_limb(void **state)
{
    const recognised result = with_limb("<rect id='shoe' x='270' y='550' width='90' height='40'/>");
    for (int kind = SN_JOINT_HIP; kind <= SN_JOINT_TOE; kind++) {
        assert_true(sn_puppet_has_joint(&result.puppet, kind, SN_SIDE_RIGHT));
        assert_false(sn_puppet_has_joint(&result.puppet, kind, SN_SIDE_LEFT));
    }
    assert_joint(&result.puppet, SN_JOINT_TOE, SN_SIDE_RIGHT, AT(360, 590), 3);
    assert_joint(&result.puppet, SN_JOINT_NECK, SN_SIDE_NONE, AT(300, 276), 4);
    assert_joint(&result.puppet, SN_JOINT_CROWN, SN_SIDE_NONE, AT(300, 95), 3);
}

/* A picture that is opaque but for a clear border, placed over a box. */
static void add_picture_layer(sn_artwork *artwork, sn_rig *rig, const char *name, sn_box box)
{
    enum {
        BORDER = 20
    };
    const sn_vec2 size = sn_box_size(sn_box_grow(box, BORDER));
    sn_image image = {(int)size.x, (int)size.y, SN_NEW(cx, uint8_t, 4 * size.x * size.y)};
    for (int y = BORDER; y < image.height - BORDER; y++) {
        memset(image.rgba + 4 * (y * image.width + BORDER), 255,
               4 * (size_t)(image.width - 2 * BORDER));
    }
    sn_mesh mesh = sn_mesh_defaults();
    mesh.picture = rig->picture_count++;
    mesh.at = sn_box_grow(box, BORDER).min;
    rig->pictures[mesh.picture] = (sn_picture){name, .image = image};
    const sn_art_layer layer = {name, .end = artwork->layers.count + 1,
                                .mesh = SN_COPY(cx, sn_mesh, &mesh, 1)};
    assert_true(SN_PUSH(cx, &artwork->layers, layer));
    artwork->layers.items[0].end = artwork->layers.count;
}

static void painted_layers_are_read_like_shapes(void **state)
{
    sn_picture pictures[5];
    sn_rig rig = {.file = "painted", .canvas = {.max = {300, 400}}, .pictures = pictures};
    sn_rig pasted = {0};
    sn_artwork artwork = {&rig, .pasted = &pasted};
    assert_true(SN_PUSH(cx, &artwork.layers, (sn_art_layer){.parent = -1}));
    add_picture_layer(&artwork, &rig, "Body", (sn_box){{110, 120}, {190, 260}});
    add_picture_layer(&artwork, &rig, "Head", (sn_box){{100, 30}, {200, 124}});
    add_picture_layer(&artwork, &rig, "Arm 1", (sn_box){{92, 126}, {112, 250}});
    add_picture_layer(&artwork, &rig, "Arm 2", (sn_box){{188, 126}, {208, 250}});
    add_picture_layer(&artwork, &rig, "Layer 7", (sn_box){{140, 160}, {160, 180}});
    const recognised result = recognise_artwork(&artwork, NULL);
    assert_int_equal(result.puppet.pieces.count, 4); /* "Layer 7" is pasted into the body */
    assert_int_equal(pasted.picture_count, 4);
    assert_int_equal(piece_from(&result.puppet, "Arm 2")->art.mesh->picture, 3);
    assert_string_equal(role_of(&result, "Arm 2"), "leftArm");
    assert_string_equal(role_of(&result, "Layer 7"), "torso");
    assert_joint(&result.puppet, SN_JOINT_SHOULDER, SN_SIDE_RIGHT, AT(102, 136), 2);

    const sn_readings readings = read_artwork(&artwork, NULL);
    sn_image picture;
    assert_true(sn_readings_picture(cx, &readings, &picture));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_one_piece_arm_has_its_joints_at_any_angle),
        TEST(a_leg_that_ends_in_its_foot_has_an_ankle_and_a_sole),
        TEST(pieces_are_jointed_where_they_overlap),
        TEST(a_placed_pivot_wins_unless_it_is_far_off),
        TEST(legs_are_given_one_length),
        TEST(a_foot_with_no_leg_gets_a_whole_limb),
        TEST(painted_layers_are_read_like_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
