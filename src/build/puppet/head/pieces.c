/* Finding the head's pieces, and making parts of them. */
#include "base/text.h"
#include "build/puppet/head/head.h"

enum {
    MOST_BENDING_VERTICES = 800, /* a part that bends is written into every frame of a trace */
    MOST_STYLES = 99
};

sn_piece_list sn_head_pieces(const sn_head *head, sn_role role, sn_role other_role, sn_side side)
{
    sn_piece_list found = {0};
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];
        if ((piece->role == role || piece->role == other_role) && piece->side == side &&
            !piece->variant) {
            (void)SN_PUSH(head->cx, &found, piece);
        }
    }
    return found;
}

sn_box sn_head_pieces_box(const sn_head *head, const sn_piece_list *pieces)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < pieces->count; i++) {
        box = sn_box_union(box, sn_art_piece_bounds(head->assembly->rig, pieces->items[i]));
    }
    return box;
}

static sn_side other_side(sn_side side)
{
    return side == SN_SIDE_LEFT ? SN_SIDE_RIGHT : SN_SIDE_LEFT;
}

bool sn_head_hides(const sn_head *head, sn_role role, sn_side side)
{
    return head->view == SN_VIEW_SIDE && !sn_puppet_is_near(head->puppet, side) &&
           sn_puppet_piece(head->puppet, role, other_side(side));
}

int sn_head_inward(const sn_head *head, sn_role role, sn_side side, sn_box box)
{
    static const int INWARD[SN_SIDE_COUNT] = {0, -1, 1};
    if (head->view == SN_VIEW_SIDE) {
        return head->puppet->facing;
    }
    const sn_art_piece *other = sn_puppet_piece(head->puppet, role, other_side(side));
    if (side == SN_SIDE_NONE || !other) {
        return INWARD[side];
    }
    return sn_art_piece_bounds(head->assembly->rig, other).min.x > box.min.x ? 1 : -1;
}

sn_part *sn_head_add_piece(sn_head *head, const sn_art_piece *piece, int bone)
{
    return sn_assembly_add_part(head->assembly, piece->source, &piece->art, (sn_stacking){piece, 0},
                                &bone, 1);
}

bool sn_head_can_bend(const sn_art_piece *piece)
{
    return piece->art.drawing && piece->art.point_count <= 3 * MOST_BENDING_VERTICES;
}

bool sn_head_bendable_copy(const sn_head *head, const sn_art_piece *piece, double spacing,
                           sn_part *art)
{
    if (!sn_head_can_bend(piece)) {
        return false;
    }
    const sn_node root = sn_face_copy_node(head->cx, &piece->art.drawing->root, spacing);
    return sn_face_art_make(head->cx, root, head->assembly->rig->file, art);
}

/* Steps halfway between whole numbers, so that exactly one drawing shows at any value. */
static void show_when(sn_head *head, sn_part *part, const char *control, const bool *shows,
                      int count)
{
    SN_LIST(sn_vec2) keys = {0};
    for (int i = 0; i < count; i++) {
        if (i == 0 || shows[i] != shows[i - 1]) {
            (void)SN_PUSH(head->cx, &keys, (sn_vec2){i - 0.5, shows[i]});
        }
    }
    const sn_channel shown = sn_head_steps(head, control, keys.items, keys.count);
    if (part) {
        part->shown = SN_COPY(head->cx, sn_channel, &shown, 1);
    }
}

void sn_head_show_at(sn_head *head, sn_part *part, const char *control, int value)
{
    bool *shows = SN_NEW(head->cx, bool, value + 2);
    if (shows) {
        shows[value] = true;
        show_when(head, part, control, shows, value + 2);
    }
}

const char *sn_head_chooser(sn_head *head, const char *name, int last, const char *choices)
{
    sn_rig *rig = head->assembly->rig;
    sn_assembly_control(head->assembly, name, SN_SIDE_NONE);
    const int index = SN_FIND(rig->controls, rig->control_count, name);
    if (index >= 0) {
        rig->controls[index].max = last;
        rig->controls[index].choices = choices;
    }
    return name;
}

const char *sn_head_style_chooser(sn_head *head, const char *name, const char *stem, int last)
{
    const char *choices = sn_format(head->cx, "%s0", stem);
    for (int style = 1; choices && style <= last; style++) {
        choices = sn_format(head->cx, "%s %s%d", choices, stem, style);
    }
    return sn_head_chooser(head, name, last, choices);
}

int sn_head_style_of(const sn_art_piece *piece)
{
    int style = 0;
    for (const char *digit = piece->variant; digit && *digit; digit++) {
        if (!sn_is_digit(*digit) || style > MOST_STYLES / 10) {
            return -1;
        }
        style = 10 * style + *digit - '0';
    }
    return style;
}

bool sn_head_has_style(const sn_head *head, sn_role role, int style)
{
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];
        if (piece->role == role && sn_head_style_of(piece) == style) {
            return true;
        }
    }
    return false;
}

int sn_head_last_style(const sn_head *head, sn_role role)
{
    int last = 0;
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];
        if (piece->role == role && sn_head_style_of(piece) > last) {
            last = sn_head_style_of(piece);
        }
    }
    return last;
}

void sn_head_show_styles(sn_head *head, sn_part *part, const char *control, sn_role unless,
                         const sn_art_piece *piece, int last)
{
    bool shows[MOST_STYLES + 1];
    const int own = sn_head_style_of(piece);
    for (int style = 0; style <= last; style++) {
        shows[style] = style == own || (own == 0 && !sn_head_has_style(head, unless, style));
    }
    show_when(head, part, control, shows, last + 1);
}
