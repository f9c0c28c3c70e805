// A small ray tracer for plastic pieces on paper, seen in the mat's own plane. Lengths are millimeters, z is up.
//
// Light on the paper is worked out once per scene (`shade`), so a ray that lands there costs one look-up. That makes a
// mat take well under 0.1 s, where a general path tracer takes seconds. tracer.py builds and calls this file.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

struct V { float x, y, z; };
static inline V operator+(V a, V b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline V operator-(V a, V b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline V operator*(V a, V b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline V operator*(V a, float s) { return {a.x * s, a.y * s, a.z * s}; }
static inline float dot(V a, V b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline V unit(V a) { return a * (1 / std::sqrt(dot(a, a) + 1e-12f)); }
static inline float length(float a, float b, float c = 0) { return std::sqrt(a * a + b * b + c * c); }
static inline V power(V a, float e) { return {std::pow(a.x, e), std::pow(a.y, e), std::pow(a.z, e)}; }

enum Shape { CONVEX, ZOOB, SWEET, BRICK };
constexpr int MAX_PLANES = 10, MAX_BALLS = 20, MAX_LIGHTS = 3, MAX_BODIES = 64;
constexpr float FAR = 1e6f, EPS = 2e-3f;

// These mirror the NumPy records in tracer.py, which explains their fields.
struct Plane { V normal; float offset; };
struct Ball { V center; float radius; };
struct Body {
    int shape, planes, hollow, balls;
    Plane plane[MAX_PLANES];
    Ball ball[MAX_BALLS], bounds;
    V axes[3], origin, extent, color, shadow;
    float wall, glass, guide, dyed, haze, glow, rough, metal, pips, rim, form[8], lit[MAX_LIGHTS];
};
struct Light { V direction, color; float radius; };
struct Stage { V camera, ambient; float left, top, px_per_mm; int width, height, lights, bounces; Light light[MAX_LIGHTS]; };

static uint32_t seed;
static inline float noise() { seed = seed * 1664525u + 1013904223u; return (seed >> 8) / 8388608.f - 1; }
static inline V local(const Body& b, V v) { return {dot(v, b.axes[0]), dot(v, b.axes[1]), dot(v, b.axes[2])}; }
static inline float blend(float a, float b, float k) {
    float h = std::max(k - std::fabs(a - b), 0.f) / k;
    return std::min(a, b) - h * h * k / 4;
}
static inline float box(float x, float y, float z) {
    return length(std::max(x, 0.f), std::max(y, 0.f), std::max(z, 0.f)) + std::min(std::max({x, y, z}), 0.f);
}

// form: sockets at -x and +x (0 or 1), notch (0 none, 1 sideways, 2 up, 3 down), end radius, shaft radius, jaw wall,
// jaw half height, half the mouth.
static float zoob(const Body& b, V p) {
    const float* f = b.form;
    float reach = b.extent.x - f[3], along = std::fabs(p.x), x = along - reach, end;
    if (f[p.x > 0]) {
        float ring = std::fabs(length(x, p.y) - f[3] + f[5] / 2) - f[5] / 2 + .6f;
        end = std::max(box(ring, std::fabs(p.z) - f[6] + .6f, -9) - .6f, std::min(x, f[7] - std::fabs(p.y)));
    } else {
        end = length(x, p.y, p.z) - f[3] + .7f;
    }
    float span = reach - f[3] + 1, u = std::min(along / span, 1.f);
    float shaft = length(std::max(along - span + 1.5f, 0.f), p.y, p.z) - f[4] * (1 - .45f * u * u);
    if (f[2]) shaft = std::max(shaft, -std::max(along - 4, .5f - (f[2] == 1 ? p.y : f[2] == 2 ? p.z : -p.z)));
    return blend(end, shaft, 2);
}

static float distance(const Body& b, V p) {
    V e = b.extent;
    if (b.shape == ZOOB) return zoob(b, p);
    if (b.shape == SWEET) return (length(p.x / e.x, p.y / e.y, p.z / e.z) - 1) * e.z;
    float pitch = b.form[0], stud = pitch / 5;
    float u = std::fmod(std::min(std::fabs(p.x), e.x) - e.x + 16 * pitch, pitch) - pitch / 2;
    float v = std::fmod(std::min(std::fabs(p.y), e.y) - e.y + 16 * pitch, pitch) - pitch / 2;
    float block = box(std::fabs(p.x) - e.x, std::fabs(p.y) - e.y, std::fabs(p.z) - e.z);
    return std::max(block, -std::max(e.z - stud - p.z, b.form[1] * (.3f * pitch - length(u, v))));
}

struct Span { float near = -FAR, far = FAR; int in = 0, out = 0; };
static inline Span cross(const Body& b, int planes, float inset, V o, V d) {
    Span s;
    for (int i = 0; i < planes; i++) {
        float slope = dot(b.plane[i].normal, d) + 1e-9f, t = (b.plane[i].offset - inset - dot(b.plane[i].normal, o)) / slope;
        float near = slope < 0 ? t : -FAR, far = slope < 0 ? FAR : t;
        s.in = near > s.near ? i : s.in, s.out = far < s.far ? i : s.out;
        s.near = std::max(s.near, near), s.far = std::min(s.far, far);
    }
    return s;
}

struct Hit { float t = FAR; V normal; int body = -1; };
static inline void offer(Hit& h, float t, V normal, int body) { if (t > EPS && t < h.t) h = {t, normal, body}; }

// The cavity is bounded by the first `hollow` planes, moved in by the wall, so the last planes stay open.
static void hit_convex(const Body& b, int index, V o, V d, Hit& h) {
    Span s = cross(b, b.planes, 0, o, d);
    if (s.near > s.far || s.far < EPS) return;
    Span c = cross(b, b.hollow, b.wall, o, d);
    bool cavity = b.hollow && c.near < c.far;
    if (!cavity || s.near < c.near || s.near > c.far) offer(h, s.near, b.plane[s.in].normal, index);
    if (!cavity || s.far < c.near || s.far > c.far) offer(h, s.far, b.plane[s.out].normal, index);
    if (cavity && c.near > s.near && c.near < s.far) offer(h, c.near, b.plane[c.in].normal * -1, index);
    if (cavity && c.far > s.near && c.far < s.far) offer(h, c.far, b.plane[c.out].normal * -1, index);
}

static void hit_smooth(const Body& b, int index, V o, V d, Hit& h) {
    o = local(b, o - b.origin), d = local(b, d);
    float t = .3f, far = h.t;
    for (int i = 0; i < 3; i++) {
        float slope = (&d.x)[i] + 1e-9f, middle = -(&o.x)[i] / slope, half = ((&b.extent.x)[i] + .2f) / std::fabs(slope);
        t = std::max(t, middle - half), far = std::min(far, middle + half);
    }
    for (int step = 0; step < 24 && t < far; step++) {
        V p = o + d * t;
        float gap = distance(b, p);
        if (gap > .06f) { t += gap + .03f; continue; }
        V n = unit({distance(b, p + V{.1f, 0, 0}) - gap, distance(b, p + V{0, .1f, 0}) - gap, distance(b, p + V{0, 0, .1f}) - gap});
        if (b.shape == ZOOB && !b.form[p.x > 0] && std::fabs(p.x) > b.extent.x - 1.8f * b.form[3])
            n = unit(n + V{std::sin(p.x * 1.9f), std::sin(p.y * 1.9f), std::sin(p.z * 1.9f)} * b.pips);
        return offer(h, t, b.axes[0] * n.x + b.axes[1] * n.y + b.axes[2] * n.z, index);
    }
}

struct Tracer {
    const Stage& stage;
    const Body* bodies;
    int count;
    const V *paper, *bounce;
    alignas(64) float cx[MAX_BODIES], cy[MAX_BODIES], cz[MAX_BODIES], r2[MAX_BODIES];

    uint64_t passed(V o, V d) const {
        uint32_t low = 0, high = 0;
        auto passes = [&](int i) -> uint32_t {
            float x = cx[i] - o.x, y = cy[i] - o.y, z = cz[i] - o.z, t = x * d.x + y * d.y + z * d.z;
            return x * x + y * y + z * z - (t > 0 ? t * t : 0) < r2[i];
        };
        for (int i = 0; i < 32; i++) low |= passes(i) << i, high |= passes(i + 32) << i;
        return uint64_t(high) << 32 | low;
    }
    Hit first(V o, V d, uint64_t mask) const {
        Hit h;
        if (d.z < -1e-6f) h.t = std::max(-o.z / d.z, 0.f);
        for (; mask; mask &= mask - 1) {
            int i = __builtin_ctzll(mask);
            (bodies[i].shape == CONVEX ? hit_convex : hit_smooth)(bodies[i], i, o, d, h);
        }
        return h;
    }
    V lookup(const V* map, V p) const {
        int x = std::clamp((p.x - stage.left) * stage.px_per_mm, 0.f, stage.width - 1.f);
        int y = std::clamp((p.y - stage.top) * stage.px_per_mm, 0.f, stage.height - 1.f);
        return map[y * stage.width + x];
    }
    V through(V o, V d, int self) const {
        V left{1, 1, 1};
        for (uint64_t mask = passed(o, d) & ~(1ull << self); mask; mask &= mask - 1) {
            const Body& b = bodies[__builtin_ctzll(mask)];
            Span s = cross(b, b.planes, 0, o, d);
            if (b.planes && s.near < s.far && s.far > 0) left = left * b.shadow * b.shadow;
            for (int i = 0; i < b.balls; i++) {
                V c = b.ball[i].center - o;
                float t = dot(c, d);
                if (t > 0 && dot(c, c) - t * t < b.ball[i].radius * b.ball[i].radius) return {0, 0, 0};
            }
        }
        return left;
    }
    V sky(V d, const Body& from) const {
        V sum = stage.ambient;
        for (int i = 0; i < stage.lights; i++) {
            const Light& l = stage.light[i];
            float radius = l.radius + from.rough, off = std::sqrt(std::max(2 - 2 * dot(d, l.direction), 0.f));
            float share = std::clamp((radius - off) / (from.rough + .01f) + .5f, 0.f, 1.f);
            sum = sum + l.color * (from.lit[i] * share / (radius * radius));
        }
        return sum;
    }
    V diffuse(V p, V n, int index) const {
        const Body& b = bodies[index];
        float open = .6f + .4f * std::min(p.z / 12, 1.f);
        V sum = stage.ambient * ((1 + n.z) / 2 * open) + lookup(bounce, p + n * (p.z + 3)) * ((1 - n.z) / 2);
        for (int i = 0; i < stage.lights; i++) {
            const Light& l = stage.light[i];
            V d = unit(l.direction + V{noise(), noise(), noise()} * std::min(l.radius * .5f, .08f));
            float facing = std::max(dot(n, d), 0.f) + b.glow * std::fabs(dot(n, d));
            if (facing > 0) sum = sum + l.color * through(p, d, index) * (facing * b.lit[i]);
        }
        return sum * b.color;
    }
    V follow(V o, V d, int from, bool within, int depth, float weight) const {
        Hit h = first(o, d, within ? 1ull << from : passed(o, d));
        if (h.body >= 0) return surface(o, d, h, depth, weight);
        if (h.t < FAR) return lookup(paper, o + d * h.t);
        V seen = sky(d, bodies[from]);
        return depth > 1 ? seen * (1 / std::max(seen.y / 3, 1.f)) : seen;  // four rays a pixel would make sparks of these
    }
    V surface(V o, V d, const Hit& h, int depth, float weight) const {
        const Body& b = bodies[h.body];
        if (depth > stage.bounces) return b.color * stage.ambient * b.glow;
        V p = o + d * h.t, n = h.normal;
        bool inside = dot(n, d) > 0;
        if (inside) n = n * -1;
        if (b.shape == CONVEX && (b.pips || b.rim)) {
            V q = local(b, p - b.origin);
            bool pip = b.pips && q.z > 2 && q.z < 5.5f && std::sin(q.x * 1.5f + q.y * 1.5f) > .2f;
            // Light that the walls guide leaves them at the base and at the pips.
            if (b.glass && b.rim && (q.z < .3f || pip) && noise() < (pip ? -.4f : .6f))
                return power(b.color, .7f) * lookup(bounce, p) * b.rim;
            if (pip) n = unit(n + V{noise(), noise(), noise()} * b.pips);
        }
        float c = std::max(-dot(n, d), 0.f), eta = inside && b.glass ? 1.55f : 1 / 1.55f, k = 1 - eta * eta * (1 - c * c);
        float t = std::sqrt(std::max(k, 0.f)), s = (eta * c - t) / (eta * c + t + 1e-9f), q = (c - eta * t) / (c + eta * t + 1e-9f);
        float mirror = k < 0 ? 1 : (s * s + q * q) / 2;
        V mirrored = d + n * (2 * c), sum{0, 0, 0};
        if (!b.glass) {
            V shine = depth < 2 && b.shape == CONVEX ? follow(p, mirrored, h.body, false, depth + 1, weight * mirror)
                      : mirrored.z > 0 ? sky(mirrored, b) : lookup(bounce, p + mirrored * p.z);
            return diffuse(p, n, h.body) * ((1 - mirror) * (1 - b.metal)) + shine * (V{1, 1, 1} * mirror + b.color * b.metal);
        }
        float kept = k < 0 ? b.guide : mirror;
        if (kept * weight > (depth ? .09f : 0)) sum = follow(p, mirrored, h.body, inside, depth + 1, weight * kept) * kept;
        else sum = stage.ambient * kept;
        if ((1 - mirror) * weight > .03f) {
            V bent = unit(d * eta + n * (eta * c - t));
            sum = sum + follow(p, bent, h.body, !inside, depth + 1, weight * (1 - mirror)) * (1 - mirror);
        }
        if (!inside) return b.haze && !depth ? sum * (1 - b.haze) + diffuse(p, n, h.body) * b.haze : sum;
        float walls = h.t / b.wall;
        V scattered = b.color * lookup(bounce, p) * (b.glow * std::min(walls * walls / 40, 1.f));
        return sum * (b.dyed ? power(b.color, b.dyed * walls / 1.5f + (1 - b.dyed)) : b.color) + scattered;
    }
};

// Fills `picture` (which holds the lit paper) with the bodies, and `seen` with the index of the body in front, or -1.
extern "C" void trace(const Stage* stage, const Body* bodies, int count, const V* paper, const V* bounce, V* picture, int8_t* seen) {
    Tracer tracer{*stage, bodies, count, paper, bounce};
    for (int i = 0; i < MAX_BODIES; i++) {
        Ball b = i < count ? bodies[i].bounds : Ball{};
        tracer.cx[i] = b.center.x, tracer.cy[i] = b.center.y, tracer.cz[i] = b.center.z, tracer.r2[i] = i < count ? b.radius * b.radius : -FAR;
    }
    seed = 1;
    const float spots[4][2] = {{.375f, .125f}, {.625f, .875f}, {.875f, .375f}, {.125f, .625f}};
    for (int y = 0; y < stage->height; y++)
        for (int x = 0; x < stage->width; x++) {
            int at = y * stage->width + x;
            V sum{0, 0, 0}, last;
            uint64_t mask = 0;
            for (int k = 0; k < 4 && (mask || !k); k++) {
                V ground{stage->left + (x + spots[k][0]) / stage->px_per_mm, stage->top + (y + spots[k][1]) / stage->px_per_mm, 0};
                V d = unit(ground - stage->camera), o = ground + d * (90 / d.z);
                if (!k) mask = tracer.passed(o, d);
                Hit h = tracer.first(o, d, mask);
                last = h.body < 0 ? paper[at] : tracer.surface(o, d, h, 0, 1);
                sum = sum + last;
                if (h.body >= 0) seen[at] = h.body;
                V spread = sum - last * 2;
                if (k == 1 && dot(spread, spread) < .002f * dot(sum, sum)) { sum = sum * 2; break; }
            }
            if (mask) picture[at] = sum * .25f;
        }
}

// Adds to `sum` (three planes) the share of light from each direction that reaches each pixel of the paper.
extern "C" void shade(const Stage* stage, const Body* bodies, int count, const V* directions, int rays, float* sum) {
    const int width = stage->width, area = width * stage->height;
    const float step = 1 / stage->px_per_mm;
    std::vector<float> left(3 * area), near(width + 16), far(width + 16);
    for (int ray = 0; ray < rays; ray++) {
        V d = directions[ray];
        std::fill(left.begin(), left.end(), 1.f);
        auto rows = [&](Ball b, auto paint) {
            V c = b.center - d * (b.center.z / d.z);
            float rx = b.radius * length(1, d.x / d.z), ry = b.radius * length(1, d.y / d.z);
            int x0 = std::max(0.f, (c.x - rx - stage->left) / step), x1 = std::min<float>(width, (c.x + rx - stage->left) / step + 1);
            int y0 = std::max(0.f, (c.y - ry - stage->top) / step), y1 = std::min<float>(stage->height, (c.y + ry - stage->top) / step + 1);
            for (int y = y0; y < y1 && x0 < x1; y++)
                paint(&left[y * width + x0], x1 - x0, V{stage->left + (x0 + .5f) * step, stage->top + (y + .5f) * step, .01f});
        };
        for (const Body* b = bodies; b < bodies + count; b++) {
            if (b->planes) rows(b->bounds, [&](float* row, int n, V o) {
                for (int x = 0; x < n; x++) near[x] = -FAR, far[x] = FAR;
                for (int i = 0; i < b->planes; i++) {
                    float slope = dot(b->plane[i].normal, d) + 1e-7f;
                    float t = (b->plane[i].offset - dot(b->plane[i].normal, o)) / slope, dt = -b->plane[i].normal.x * step / slope;
                    if (slope < 0) for (int x = 0; x < n; x++) near[x] = std::max(near[x], t + dt * x);
                    else for (int x = 0; x < n; x++) far[x] = std::min(far[x], t + dt * x);
                }
                for (int c = 0; c < 3; c++) {
                    float one = (&b->shadow.x)[c], *out = row + c * area;
                    for (int x = 0; x < n; x++) out[x] *= near[x] > far[x] || far[x] < 0 ? 1 : near[x] < 0 ? one : one * one;
                }
            });
            for (const Ball* ball = b->ball; ball < b->ball + b->balls; ball++) rows(*ball, [&](float* row, int n, V o) {
                V c = ball->center - o;
                float r2 = ball->radius * ball->radius;
                for (int x = 0; x < n; x++) {
                    float u = c.x - x * step, t = u * d.x + c.y * d.y + c.z * d.z;
                    row[x] *= u * u + c.y * c.y + c.z * c.z - t * t > r2;
                }
            });
        }
        // Bodies made of balls are opaque, and darken the first plane only.
        for (int i = 0; i < area; i++) {
            float open = left[i] > 0;
            sum[i] += left[i], sum[area + i] += open * left[area + i], sum[2 * area + i] += open * left[2 * area + i];
        }
    }
}
