/* Runs a Network, and records its inputs for training. `training/learner.py` has the same sums in numpy. */
#pragma once

#include "numbers.h"

typedef struct {
    float of[OUTPUTS];
} Outputs;

/* Adds each input times its row of weights to `sums`. */
void add_rows(float *sums, const float *inputs, const float *rows, int count);
void rectify(float *sums);
/* `inputs` has the groups' sums, if the network has groups, and then the whole's features. */
Outputs outputs_of(const Network *network, const float *inputs, int count);
/* For a battle: the first two become the chances that either side wins, and the others shares. */
Outputs as_outcome(Outputs outputs);

bool has_room(const Examples *examples, int wholes, int items);
/* Returns where the targets go. A case's number is the row of its first whole. */
float *record_whole(Examples *examples, int case_number, const float *features, int count);
/* For the whole that was recorded last. */
void record_item(Examples *examples, int group, float share, const float *features, int count);
