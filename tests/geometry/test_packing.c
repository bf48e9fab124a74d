#include "geometry/packing.h"
#include "support/support.h"

enum {
    COUNT = 300,
    MARGIN = 2
};

static bool are_apart(sn_packed a, sn_packed b)
{
    const int gap = 2 * MARGIN;
    return a.page != b.page || a.x + a.width + gap <= b.x || b.x + b.width + gap <= a.x ||
           a.y + a.height + gap <= b.y || b.y + b.height + gap <= a.y;
}

static void rectangles_keep_their_margins_and_fill_the_pages(void **state)
{
    const int sides[] = {256, 4096};
    for (int round = 0; round < SN_COUNT(sides); round++) {
        sn_packed items[COUNT];
        double used = 0;
        for (int i = 0; i < COUNT; i++) {
            items[i] = (sn_packed){1 + random_below(90), 1 + random_below(90)};
            used += (items[i].width + 2 * MARGIN) * (items[i].height + 2 * MARGIN);
        }
        sn_packing packing;
        assert_true(sn_pack(cx, items, COUNT, MARGIN, sides[round], &packing));
        for (int i = 0; i < COUNT; i++) {
            const sn_page_size page = packing.pages[items[i].page];
            assert_in_range(items[i].x, MARGIN, page.width - items[i].width - MARGIN);
            assert_in_range(items[i].y, MARGIN, page.height - items[i].height - MARGIN);
            for (int k = 0; k < i; k++) {
                assert_true(are_apart(items[i], items[k]));
            }
        }
        double area = 0;
        for (int i = 0; i < packing.page_count; i++) {
            assert_in_range(packing.pages[i].width, 1, sides[round]);
            assert_in_range(packing.pages[i].height, 1, sides[round]);
            area += packing.pages[i].width * packing.pages[i].height;
        }
        assert_true(used > 0.8 * area);
    }
}

static void a_rectangle_larger_than_a_page_gets_a_page_that_fits(void **state)
{
    sn_packed items[] = {{500, 20}, {20, 700}};
    sn_packing packing;
    assert_true(sn_pack(cx, items, SN_COUNT(items), 0, 64, &packing));
    assert_true(packing.pages[items[0].page].width >= 500);
    assert_true(packing.pages[items[1].page].height >= 700);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(rectangles_keep_their_margins_and_fill_the_pages),
        TEST(a_rectangle_larger_than_a_page_gets_a_page_that_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
