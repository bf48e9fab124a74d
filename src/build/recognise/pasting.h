/* Pieces made of pictures. A painter's lines, colours and shading are pasted into one picture for
 * each piece, so that they bend as one. All lie on whole pixels of the page. */
#ifndef SN_BUILD_RECOGNISE_PASTING_H
#define SN_BUILD_RECOGNISE_PASTING_H

#include "build/puppet/puppet.h"
#include "build/recognise/artwork.h"
#include "render/cel.h"

/* Adds a cel's pixels, which are not copied, to a rig as a picture with no name and no PNG. */
sn_mesh *sn_cel_mesh(sn_context *cx, const sn_cel *cel, sn_rig *rig);

/* The reverse. */
sn_cel sn_mesh_cel(const sn_rig *rig, const sn_mesh *mesh);

/* Leaves in rising order, with the opacity of the groups round them. */
bool sn_paste_leaves(sn_context *cx, const sn_artwork *artwork, const int *leaves, int count,
                     sn_cel *cel);

/* A mesh for a trimmed copy of a cel with a clear border, as a picture of `artwork->pasted`. */
sn_mesh *sn_paste_mesh(sn_context *cx, const sn_artwork *artwork, const sn_cel *cel);

/* sharing.c: if a piece is painted over the pieces behind it, as the line art or shading of a whole
 * figure is, gives each of them its share, and returns true. */
bool sn_share_out(sn_context *cx, const sn_artwork *artwork, sn_puppet *puppet, int piece);

#endif
