/* Choosing keys among evenly spaced samples, so that straight lines between them stay close. */
#ifndef SN_GEOMETRY_THINNING_H
#define SN_GEOMETRY_THINNING_H

typedef struct sn_thinning {
    int count, width;
    const double *values; /* count x width */
    /* Per number of a sample, what missing it by 1 costs; NULL for 1 each. A sample's costs add. */
    const double *costs;
    double tolerance; /* of that sum */
    double longest;   /* the most that the first number may change from key to key; 0 for any */
} sn_thinning;

/* Writes the rising indices of the samples to keep, and returns how many. The first is always
 * kept, and alone if it can stand for all; else the last is kept too. */
int sn_thin(const sn_thinning *job, int *kept);

#endif
