#include "network.h"

/* Each sum is added up in the same order at any width of vector, so the wider one changes only the speed. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
__attribute__((target_clones("avx2", "default")))
#endif
void add_rows(float *sums, const float *inputs, const float *rows, int count) {
    typedef float Eight __attribute__((vector_size(8 * sizeof(float)), aligned(4), may_alias));
    const Eight *row = (const Eight *)rows;
    Eight total[UNITS / 8];
    for (int n = 0; n < UNITS / 8; n++) total[n] = ((Eight *)sums)[n];
    for (int i = 0; i < count; i++, row += UNITS / 8)
        for (int n = 0; n < UNITS / 8; n++) total[n] += inputs[i] * row[n];
    for (int n = 0; n < UNITS / 8; n++) ((Eight *)sums)[n] = total[n];
}

void rectify(float *sums) {
    for (int unit = 0; unit < UNITS; unit++) sums[unit] = larger(sums[unit], 0);
}

Outputs outputs_of(const Network *network, const float *inputs, int count) {
    float units[UNITS] = {0};
    Outputs outputs = {{0}};
    add_rows(units, inputs, network->hidden, count);
    rectify(units);
    for (int unit = 0; unit < UNITS; unit++)
        for (int n = 0; n < OUTPUTS; n++) outputs.of[n] += units[unit] * network->output[unit * OUTPUTS + n];
    return outputs;
}

Outputs as_outcome(Outputs outputs) {
    float first = exp_of(outputs.of[0]), second = exp_of(outputs.of[1]), all = first + second + 1;
    return (Outputs){{first / all, second / all, logistic(outputs.of[2]), logistic(outputs.of[3])}};
}

bool has_room(const Examples *examples, int wholes, int items) {
    return examples && examples->whole_count + wholes <= examples->whole_room &&
           examples->item_count + items <= examples->item_room;
}

float *record_whole(Examples *examples, int case_number, const float *features, int count) {
    float *row = examples->wholes + (size_t)examples->whole_count++ * (1 + OUTPUTS + count);
    row[0] = case_number;
    memset(row + 1, 0, OUTPUTS * sizeof(float));
    memcpy(row + 1 + OUTPUTS, features, count * sizeof(float));
    return row + 1;
}

void record_item(Examples *examples, int group, float share, const float *features, int count) {
    float *row = examples->items + (size_t)examples->item_count++ * (3 + count);
    row[0] = examples->whole_count - 1, row[1] = group, row[2] = share;
    memcpy(row + 3, features, count * sizeof(float));
}
