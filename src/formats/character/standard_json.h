/* The standard controls, from the tables under data/controls. */
#ifndef SN_FORMATS_STANDARD_JSON_H
#define SN_FORMATS_STANDARD_JSON_H

#include "build/puppet/standard.h"

const sn_standard *sn_standard_load(sn_context *cx);

#endif
