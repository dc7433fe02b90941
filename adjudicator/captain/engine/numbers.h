/* Arithmetic that gives the same bits on every machine, which the C library's exp and log need not. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "interface.h"

static inline float larger(float a, float b) { return a > b ? a : b; }
static inline float smaller(float a, float b) { return a < b ? a : b; }
static inline int at_most(int a, int b) { return a < b ? a : b; }
static inline int at_least(int a, int b) { return a > b ? a : b; }

static inline float exp_of(float x) {
    float twos = smaller(larger(x, -60), 60) * 1.442695f, scale;
    int whole = (int)(twos + 127.5f);
    float r = (twos - (float)(whole - 127)) * 0.6931472f;
    uint32_t bits = (uint32_t)whole << 23;
    memcpy(&scale, &bits, sizeof scale);
    return scale * (1 + r * (1 + r * (1 / 2.f + r * (1 / 6.f + r * (1 / 24.f + r * (1 / 120.f))))));
}

static inline float log_of(float x) {
    uint32_t bits;
    x = larger(x, 1e-6f);
    memcpy(&bits, &x, sizeof bits);
    int twos = (int)(bits >> 23) - 127;
    bits = (bits & 0x7fffff) | 0x3f800000;
    memcpy(&x, &bits, sizeof x);
    float r = (x - 1) / (x + 1), square = r * r;
    return (float)twos * 0.6931472f + 2 * r * (1 + square * (1 / 3.f + square * (1 / 5.f + square / 7)));
}

static inline float logistic(float x) { return 1 / (1 + exp_of(-x)); }

/* SplitMix64: a seed that counts up, and a hash of it. */
typedef uint64_t Random;

static inline uint64_t hash_of(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9u;
    x = (x ^ x >> 27) * 0x94d049bb133111ebu;
    return x ^ x >> 31;
}

static inline float uniform(Random *random) {
    return (float)(hash_of(*random += 0x9e3779b97f4a7c15u) >> 40) / (1 << 24);
}

static inline int below(Random *random, int count) {
    return (int)(hash_of(*random += 0x9e3779b97f4a7c15u) % (uint64_t)count);
}

/* Fills an array with its features, and fails to compile if they are too many or too few. */
#define SET_FEATURES(target, count, ...)                                        \
    do {                                                                        \
        const float listed[] = {__VA_ARGS__};                                   \
        _Static_assert(sizeof listed == (count) * sizeof(float), "miscounted"); \
        memcpy(target, listed, sizeof listed);                                  \
    } while (0)
