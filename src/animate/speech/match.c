#include "animate/speech/match.h"

#include <string.h>

#include "base/integers.h"

enum {
    PAIR_SCORE = 2,
    MISS_SCORE = -1
};

typedef struct score_grid {
    const sn_word *heard, *written;
    int columns; /* heard words + 1; there is a row for each written word, and one before them */
    int *scores;
} score_grid;

static int *score_at(const score_grid *grid, int row, int column)
{
    return &grid->scores[(ptrdiff_t)row * grid->columns + column];
}

static bool are_equal(const score_grid *grid, int row, int column)
{
    return strcmp(grid->written[row - 1].key, grid->heard[column - 1].key) == 0;
}

static int by_diagonal(const score_grid *grid, int row, int column)
{
    return *score_at(grid, row - 1, column - 1) +
           (are_equal(grid, row, column) ? PAIR_SCORE : MISS_SCORE);
}

static int best_score(const score_grid *grid, int row, int column)
{
    if (row == 0 || column == 0) {
        return (row + column) * MISS_SCORE;
    }
    const int above = *score_at(grid, row - 1, column);
    const int left = *score_at(grid, row, column - 1);
    const int by_gap = sn_max_int(above, left) + MISS_SCORE;
    const int diagonal = by_diagonal(grid, row, column);
    return sn_max_int(diagonal, by_gap);
}

static void collect_pairs(const score_grid *grid, int row, int column, bool local,
                          sn_word_match *match)
{
    while (row > 0 && column > 0 && !(local && *score_at(grid, row, column) == 0)) {
        const int score = *score_at(grid, row, column);
        if (score == by_diagonal(grid, row, column)) {
            if (are_equal(grid, row, column)) {
                match->partners[column - 1] = row - 1;
                match->first = column - 1;
                match->last = match->pair_count++ == 0 ? column - 1 : match->last;
            }
            row--;
            column--;
        } else if (score == *score_at(grid, row - 1, column) + MISS_SCORE) {
            row--;
        } else {
            column--;
        }
    }
}

sn_word_match sn_words_match(sn_context *cx, const sn_word *heard, int heard_count,
                             const sn_word *written, int written_count, bool local)
{
    SN_SCRATCH(scratch, cx);
    const score_grid grid = {heard, written, heard_count + 1,
                             SN_NEW(&scratch, int, (heard_count + 1L) * (written_count + 1))};
    sn_word_match match = {.partners = SN_NEW(cx, int, heard_count)};
    if (!grid.scores || !match.partners) {
        return (sn_word_match){0};
    }
    memset(match.partners, -1, (size_t)heard_count * sizeof(int));
    int end_row = 0;
    int end_column = 0;
    for (int row = 0; row <= written_count; row++) {
        for (int column = 0; column <= heard_count; column++) {
            const int score = best_score(&grid, row, column);
            *score_at(&grid, row, column) = local && score < 0 ? 0 : score;
            if (!local || score > match.score) {
                match.score = score;
                end_row = row;
                end_column = column;
            }
        }
    }
    collect_pairs(&grid, end_row, end_column, local, &match);
    return match;
}
