/* The recipe for faces, from data/controls/face.json. */
#ifndef SN_FORMATS_FACE_JSON_H
#define SN_FORMATS_FACE_JSON_H

#include "build/puppet/face/recipe.h"
#include "sinew/context.h"

const sn_face_recipe *sn_face_recipe_load(sn_context *cx);

#endif
