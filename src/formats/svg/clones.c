/* Counts what clones of clones come to without making them, so that too many are refused at once.
 */
#include "base/integers.h"
#include "formats/svg/convert.h"
#include "sinew/limits.h"

enum {
    FEW = 1000 /* nodes, which are counted even if hidden, since finding that out is slow */
};

typedef struct census {
    const svg_document *document;
    int *counts; /* per element: 0 until it is visited, and then 1 more than its nodes */
} census;

static bool is_displayed(const svg_element *element)
{
    const svg_style style = sn_svg_style_in_place(element);
    return !sn_svg_style_is(&style, SVG_DISPLAY, "none");
}

static int count_nodes(const census *self, const svg_element *element, int depth);

static int count_children(const census *self, const svg_element *element, int depth)
{
    int count = 0;
    for (const svg_element *child = element->first_child; child && count <= SN_MAX_NODES;
         child = child->next) {
        count += sn_svg_is(child, "symbol") ? 0 : count_nodes(self, child, depth + 1);
    }
    return count;
}

/* At most one past the limit. What is cyclic or too deep counts as nothing, and is refused later.
 */
static int count_nodes(const census *self, const svg_element *element, int depth)
{
    int *known = &self->counts[element->index];
    if (*known > 0 || depth >= SN_MAX_NODE_DEPTH) {
        return *known > 0 ? *known - 1 : 0;
    }
    *known = 1;
    int count = sn_svg_is(element, SVG_SHAPE_TAGS);
    if (sn_svg_is(element, "use")) {
        const svg_element *target = sn_svg_href_target(self->document, element);
        count = target ? count_nodes(self, target, depth + 1) : 0;
        count += count > 0;
    } else if (sn_svg_is(element, "g a svg symbol")) {
        count = count_children(self, element, depth);
        count += count > 0;
    }
    if (count > FEW && !sn_svg_is(element, "symbol") && !is_displayed(element)) {
        count = 0;
    }
    *known += sn_min_int(count, SN_MAX_NODES + 1);
    return *known - 1;
}

bool sn_svg_check_clones(const svg_document *document)
{
    SN_SCRATCH(scratch, document->cx);
    const census self = {document, SN_NEW(&scratch, int, document->elements.count)};
    return self.counts &&
           (count_nodes(&self, document->root, 0) <= SN_MAX_NODES ||
            sn_fail(&scratch, document->file, NULL,
                    "its clones expand past the limit of %d shapes and groups; use fewer clones "
                    "of clones",
                    SN_MAX_NODES));
}
