/* What `cmake --install` and CPack give, used away from the checkout. */
#include "support/support.h"

#define BUILD "\"$(dirname \"$(command -v rig-build)\")/..\""

/* Only an ordinary build can be linked by an ordinary program. */
static void require_plain_build(void)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip();
#endif
}

/* Installs, and then moves the tree to "usr", so that nothing can rely on where it was put. */
static void install(void)
{
    require_plain_build();
    assert_exit(0, "cmake --install " BUILD " --prefix \"$PWD/first\" && mv first usr");
}

static void a_program_links_through_pkg_config_and_through_cmake(void **state)
{
    install();
    assert_exit(0, "cp -r usr/share/doc/sinew/examples/library . &&"
                   " export PKG_CONFIG_PATH=$(dirname \"$(find usr -name sinew.pc)\") &&"
                   " cc -Wall -Wextra -Werror library/stroll.c $(pkg-config --cflags --libs sinew)"
                   " -o stroll && ./stroll stock:humanoid 8 a.png");
    assert_exit(0, "cmake -S library -B b -DCMAKE_PREFIX_PATH=\"$PWD/usr\" && cmake --build b &&"
                   " b/stroll stock:humanoid 8 b.png && cmp a.png b.png");
    assert_int_equal(shell_number("ffprobe -v error -show_entries stream=height -of csv=p=0 a.png"),
                     480);
    assert_exit(1, "./stroll stock:humanoid 2 c.png; cmp a.png c.png");
    assert_exit(1, "ldd stroll b/stroll | grep avcodec");
    assert_contains(assert_exit(1, "./stroll stock:humaniod 0 d.png").err, "humanoid");
}

static void every_command_has_a_page_and_completions(void **state)
{
    install();
    assert_exit(0,
                "cd usr/share; for main in \"$PROJECT\"/tools/*.c; do c=$(basename \"$main\" .c);"
                " grep -q \"^.TH $c 1\" man/man1/$c.1 && grep -qF \"${c/-/\\\\-}\" man/man7/sinew.7"
                " && bash -n bash-completion/completions/$c && test -s zsh/*/_$c -a -s"
                " fish/*/$c.fish || exit 1; done");
    const char *complete = "source usr/share/bash-completion/completions/weights-solve;"
                           " COMP_WORDS=(weights-solve %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
                           " _sinew_weights-solve; echo \"${COMPREPLY[@]}\"";
    assert_string_equal(assert_exit(0, complete, "--meth").out, "--method\n");
    assert_string_equal(assert_exit(0, complete, "--method ne").out, "nearest\n");
}

static void the_debian_package_names_its_needs_and_does_the_main_job(void **state)
{
    require_plain_build();
    assert_exit(0, "cpack --config " BUILD "/CPackConfig.cmake -B made"
                   " -D CPACK_DEBIAN_COMPRESSION_TYPE=none && dpkg-deb -x made/sinew_*.deb .");
    const char *needs = assert_exit(0, "dpkg-deb -f made/sinew_*.deb Depends").out;
    const char *const expected[] = {"libavcodec", "libcairo2", "libxml2", "pocketsphinx-en-us"};
    for (int i = 0; i < SN_COUNT(expected); i++) {
        assert_contains(needs, expected[i]);
    }
    write_text("Makefile", "include sinew.mk\n"
                           "out/shot.mp4: line.wav\n"
                           "out/sheet.mesh.json: RIG_BUILD = --view side\n"
                           "out/go.walk.json out/greet.act.json: out/sheet.rig.json\n"
                           "out/shot.trace.json: out/sheet.rig.json out/go.walk.json"
                           " out/greet.act.json out/line.talk.json\n");
    write_text("greet.txt", "0.2 wave\n");
    write_text("line.txt", "Good morning.\n");
    const char *make = "MAKEFLAGS= PATH=$PWD/usr/bin:/usr/bin:/bin make -I usr/include"
                       " RENDER_SKIN='--height 64' WALK_BAKE='--steps 2'";
    assert_exit(0, "cp usr/share/sinew/sheet.svg . && espeak-ng -f line.txt -w line.wav");
    assert_contains(assert_exit(0, "%s", make).out, "lipsync line.wav -d line.txt");
    assert_contains(
        assert_exit(0, "ffprobe -v error -show_entries stream=codec_type out/shot.mp4").out,
        "codec_type=audio");
    assert_exit(0, "%s -q", make);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_program_links_through_pkg_config_and_through_cmake),
        TEST(every_command_has_a_page_and_completions),
        TEST(the_debian_package_names_its_needs_and_does_the_main_job),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
