// The terrain, and the strokes over it. Colours are sRGB throughout, as egui's are.

struct Uniforms {
    to_clip: mat4x4f,
    // The target's width and height, the focal length, and pixels to a point.
    screen: vec4f,
    // How far the body is moved after its turn; and the near plane.
    offset: vec4f,
    // The x and z of where the body's turn about the upright takes the x axis.
    turn: vec4f,
    // The middle of the character's shadow, and its radius.
    shadow: vec4f,
    // Where the body's pattern starts; and the distance that the haze is scaled to.
    pattern: vec4f,
    sky: vec4f,
    ink: vec4f,
    // x: the solid or crate that is singled out.
    focus: vec4u,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const WALKABLE = 0u;
const CLIMBABLE = 1u;

fn placed(at: vec3f) -> vec3f {
    return vec3f(at.x * u.turn.x - at.z * u.turn.y, at.y, at.x * u.turn.y + at.z * u.turn.x) + u.offset.xyz;
}

fn haze(distance: f32) -> f32 {
    let far = max(distance / u.pattern.w - 0.1, 0.0);
    return 0.85 * far / (1.0 + far);
}

// Terrain

struct Face {
    @builtin(position) clip: vec4f,
    @location(0) place: vec3f,
    // Metres across the face and up it, or along x and z on the ground.
    @location(1) chart: vec4f,
    @location(2) @interpolate(flat, either) front: vec4u,
    @location(3) @interpolate(flat, either) back: vec4u,
    @location(4) @interpolate(flat, either) owner: u32,
    @location(5) distance: f32,
}

@vertex
fn place_face(
    @location(0) corner: vec3f,
    @location(1) normal: vec3f,
    @location(2) front: vec4u,
    @location(3) back: vec4u,
    @location(4) owner: u32,
) -> Face {
    let place = placed(corner);
    let clip = u.to_clip * vec4f(place, 1.0);
    let drawn = corner + u.pattern.xyz;
    let across = select(drawn.x, drawn.z, abs(normal.x) > abs(normal.z) + 0.01);
    return Face(clip, place, vec4f(across, drawn.y, drawn.xz), front, back, owner, clip.w);
}

// How much of a pixel lies on a line at each whole number. Lines fade out before they crowd.
fn ruled(at: vec2f, pixel: vec2f) -> vec2f {
    let gap = abs(fract(at + 0.5) - 0.5) / max(pixel * u.screen.w, vec2f(1e-6));
    return saturate(1.1 - gap) * saturate(1.2 - 5.0 * pixel);
}

@fragment
fn shade_face(face: Face, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let side = select(face.back, face.front, is_front);
    let pixel = fwidth(face.chart);
    var color = vec3f(side.rgb) / 255.0;
    if side.a == WALKABLE {
        let grid = ruled(face.chart.zw, pixel.zw);
        color = mix(color, u.ink.rgb, 0.13 * max(grid.x, grid.y));
    } else if side.a == CLIMBABLE {
        let per_metre = vec2f(1.0, 2.0);
        let at = face.chart.xy * per_metre + 0.25;
        let joints = ruled(vec2f(at.x + floor(at.y) / 2.0, at.y), pixel.xy * per_metre);
        color *= 1.0 - 0.17 * max(joints.x, joints.y);
    }
    if face.owner == u.focus.x {
        color = mix(color, vec3f(0.35, 0.7, 1.0), 0.3);
    }
    color *= 1.0 - 0.4 * (1.0 - smoothstep(0.4, 1.0, distance(face.place, u.shadow.xyz) / u.shadow.w));
    return vec4f(mix(color, u.sky.rgb, haze(face.distance)), 1.0);
}

// Strokes: each is a quad on the screen, around a segment with round ends.

const LINE = 0u;
const LIMB = 1u;
const SHELL = 2u;
// Lines are drawn nearer by this share of their distance, so that a face does not hide those that lie on it.
const LIFT = 0.004;

struct Ribbon {
    @builtin(position) clip: vec4f,
    // Pixels along the segment, and across it.
    @location(0) at: vec2f,
    // Its length, and its radius at each end, in pixels.
    @location(1) @interpolate(flat, either) extent: vec3f,
    @location(2) @interpolate(flat, either) along: vec2f,
    @location(3) color: vec4f,
    @location(4) @interpolate(flat, either) pen: u32,
}

// `end`, moved towards `other` until it is ahead of the eye.
fn ahead(end: vec4f, other: vec4f) -> vec4f {
    let near = 2.0 * u.offset.w;
    if end.w >= near {
        return end;
    }
    return mix(end, other, (near - end.w) / (other.w - end.w));
}

@vertex
fn place_stroke(
    @builtin(vertex_index) corner: u32,
    @location(0) start: vec3f,
    @location(1) finish: vec3f,
    @location(2) color: vec4f,
    @location(3) size: f32,
    @location(4) pen: u32,
) -> Ribbon {
    let first = u.to_clip * vec4f(placed(start), 1.0);
    let last = u.to_clip * vec4f(placed(finish), 1.0);
    if max(first.w, last.w) <= 2.0 * u.offset.w {
        return Ribbon(vec4f(0.0, 0.0, -1.0, 1.0), vec2f(), vec3f(), vec2f(), vec4f(), pen);
    }
    let a = ahead(first, last);
    let b = ahead(last, first);
    let half = u.screen.xy / 2.0;
    let span = (b.xy / b.w - a.xy / a.w) * half;
    let along = select(vec2f(1.0, 0.0), normalize(span), length(span) > 0.01);
    let radii = select(size * u.screen.z / vec2f(a.w, b.w), vec2f(size * u.screen.w / 2.0), pen == LINE);
    let is_last = corner >= 2u;
    let end = select(a, b, is_last);
    let out = (max(radii.x, radii.y) + 1.0) * vec2f(select(-1.0, 1.0, is_last), f32(corner & 1u) * 2.0 - 1.0);
    let pixel = end.xy / end.w * half + along * out.x + vec2f(-along.y, along.x) * out.y;
    let distance = max(end.w * (1.0 - LIFT) - select(size, 0.0, pen == LINE), u.offset.w);
    return Ribbon(
        vec4f(pixel / half, u.offset.w / distance, 1.0),
        out + vec2f(select(0.0, length(span), is_last), 0.0),
        vec3f(length(span), radii),
        along,
        vec4f(color.rgb, color.a * (1.0 - haze(end.w))),
        pen,
    );
}

fn ink_of(ribbon: Ribbon) -> vec4f {
    let nearest = clamp(ribbon.at.x, 0.0, ribbon.extent.x);
    let radius = mix(ribbon.extent.y, ribbon.extent.z, nearest / max(ribbon.extent.x, 0.01));
    let out = ribbon.at - vec2f(nearest, 0.0);
    let inside = radius - length(out);
    let alpha = ribbon.color.a * saturate(inside + 0.5);
    if ribbon.pen == LINE {
        return vec4f(ribbon.color.rgb, alpha);
    }
    if ribbon.pen != SHELL {
        let tilt = (ribbon.along * out.x + vec2f(-ribbon.along.y, ribbon.along.x) * out.y) / radius;
        let light = dot(vec3f(tilt, sqrt(saturate(1.0 - dot(tilt, tilt)))), vec3f(-0.4, 0.5, 0.77));
        let lit = ribbon.color.rgb * (0.58 + 0.45 * light) + 0.14 * pow(saturate(light), 6.0);
        // A whole capsule lets the character show through it.
        return vec4f(lit, alpha * select(0.7, 1.0, ribbon.pen == LIMB));
    }
    return vec4f(ribbon.color.rgb, alpha * (0.09 + 0.5 * saturate(1.6 * u.screen.w - inside)));
}

@fragment
fn shade_stroke(ribbon: Ribbon) -> @location(0) vec4f {
    return ink_of(ribbon);
}

@fragment
fn shade_hidden_stroke(ribbon: Ribbon) -> @location(0) vec4f {
    return ink_of(ribbon) * vec4f(1.0, 1.0, 1.0, 0.16);
}
