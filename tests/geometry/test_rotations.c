#include "sinew/vector3.h"
#include "support/support.h"

static const int ORDERS[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

static double apart(sn_quat a, sn_quat b)
{
    return sn_quat_angle(sn_quat_compose(sn_quat_invert(a), b));
}

static sn_vec3 random_vector(void)
{
    return (sn_vec3){random_between(-1, 1), random_between(-1, 1), random_between(-1, 1)};
}

static void a_turn_agrees_with_the_sine_and_cosine(void **state)
{
    for (int i = 0; i < 1000; i++) {
        const double degrees = random_between(-2000, 2000);
        const sn_vec3 turned = sn_quat_apply(sn_quat_yaw(degrees), sn_axis3(0));
        assert_near(turned.x, cos(sn_radians(degrees)), 1e-11);
        assert_near(turned.y, sin(sn_radians(degrees)), 1e-11);
    }
}

static void euler_angles_come_back_in_every_order(void **state)
{
    for (int i = 0; i < 1200; i++) {
        const int *axes = ORDERS[i % 6];
        const bool is_locked = i % 5 == 0;
        const double angles[] = {random_between(-500, 500),
                                 is_locked ? 90 : random_between(-500, 500),
                                 random_between(-500, 500)};
        sn_quat composed = SN_NO_ROTATION;
        for (int k = 0; k < 3; k++) {
            composed = sn_quat_compose(composed, sn_quat_about(sn_axis3(axes[k]), angles[k]));
        }
        assert_near(apart(sn_quat_from_euler(axes, angles), composed), 0, 1e-8);
        double found[] = {angles[0] + 3, angles[1], angles[2] - 3};
        sn_quat_to_euler(composed, axes, found);
        assert_near(apart(sn_quat_from_euler(axes, found), composed), 0, 1e-6);
        for (int k = 0; k < 3; k++) {
            assert_near(found[k], angles[k], is_locked ? 3.001 : 1e-6);
        }
    }
}

static void one_direction_is_turned_into_another(void **state)
{
    for (int i = 0; i < 200; i++) {
        const sn_vec3 from = random_vector();
        const sn_vec3 to = i % 10 == 0 ? sn_scale3(from, -2) : random_vector();
        const sn_quat turn = sn_quat_between(from, to);
        assert_near(sn_angle_between3(sn_quat_apply(turn, from), to), 0, 1e-8);
        assert_near(sn_quat_angle(sn_quat_slerp(SN_NO_ROTATION, turn, 0.25)),
                    sn_quat_angle(turn) / 4, 1e-8);
    }
    assert_near(apart(sn_quat_slerp(sn_quat_yaw(170), sn_quat_yaw(-170), 0.5), sn_quat_yaw(180)), 0,
                1e-8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_turn_agrees_with_the_sine_and_cosine),
        TEST(euler_angles_come_back_in_every_order),
        TEST(one_direction_is_turned_into_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
