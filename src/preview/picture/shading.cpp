#include "preview/picture/stage.hpp"
#include "preview/picture/theme.hpp"

namespace animspec::preview {
namespace {

using Float3 = Eigen::Vector3f;
using Float4 = Eigen::Array4f;

int wrapped_texel(float place, int count, TextureWrap wrap) {
    const int texel = std::abs(place) < 1e9F ? static_cast<int>(place) : 0;
    if (wrap == TextureWrap::Clamp || (texel >= 0 && texel < count)) return std::clamp(texel, 0, count - 1);
    const int period = wrap == TextureWrap::Mirror ? 2 * count : count;
    const int within = (texel % period + period) % period;
    return within < count ? within : period - 1 - within;
}

Float4 sample_texture(const Image& texture, const SurfaceMaterial& material, float u, float v) {
    const float x = u * static_cast<float>(texture.width) - 0.5F;
    const float y = v * static_cast<float>(texture.height) - 0.5F;
    const float left = std::floor(x);
    const float top = std::floor(y);
    const auto texel = [&](float column, float row) {
        const std::uint8_t* bytes =
            &texture.bytes[texture.offset(wrapped_texel(column, texture.width, material.wrap[0]),
                                          wrapped_texel(row, texture.height, material.wrap[1]))];
        return Float4(bytes[0], bytes[1], bytes[2], bytes[3]);
    };
    const auto along_row = [&](float row) -> Float4 {
        return (1 - (x - left)) * texel(left, row) + (x - left) * texel(left + 1, row);
    };
    return ((1 - (y - top)) * along_row(top) + (y - top) * along_row(top + 1)) / 255;
}

/// From linear light to sRGB, in which textures are stored and shading is done.
Float4 display_colour(const Float4& linear) {
    const auto level = [](float value) { return std::pow(std::max(value, 0.0F), 1 / 2.2F); };
    return {level(linear[0]), level(linear[1]), level(linear[2]), linear[3]};
}

/// `normal` is along the camera's axes: right, down and away.
Colour lit(const Float4& base, const Float3& normal) {
    const float key = std::max(normal.dot(Float3(-0.45F, -0.6F, -0.66F)), 0.0F);
    const float facing = std::max(-normal.z(), 0.0F);
    const float light = 0.4F - 0.06F * normal.y() + 0.42F * key + 0.2F * facing;
    // A sheen keeps the form of a black surface visible.
    const float sheen = 0.07F * key * key * key * key;
    return {base[0] * light + sheen, base[1] * light + sheen, base[2] * light + sheen};
}

struct Corner {
    Spot spot;
    Float3 normal = Float3::Zero();
    Float4 colour = Float4::Ones();
    float u = 0;
    float v = 0;
    float clearance = 0;
};

std::vector<Corner> corners_of(const Stage& stage, const Camera& camera, const PosedSurface& posed) {
    const Primitive& surface = *posed.surface;
    const Float4 base = display_colour(Eigen::Array4d(surface.material.colour.data()).cast<float>());
    std::vector<Corner> corners(posed.positions.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
        Corner& corner = corners[i];
        const Vec3& point = posed.positions[i];
        corner.spot = camera.project(point);
        corner.clearance =
            static_cast<float>((point.y() - stage.notes.ground.height_at(point)) / stage.figure_size);
        corner.colour = base;
        if (!surface.colours.empty()) corner.colour *= display_colour(Float4(&surface.colours[4 * i]));
        if (!posed.normals.empty()) corner.normal = (camera.axes * posed.normals[i]).cast<float>();
        if (surface.uvs.empty()) continue;
        corner.u = surface.uvs[2 * i];
        corner.v = surface.uvs[2 * i + 1];
    }
    return corners;
}

/// The one that faces the camera.
Float3 flat_normal(const Spot& a, const Spot& b, const Spot& c) {
    const Float3 normal = Float3(b.x - a.x, b.y - a.y, b.depth - a.depth)
                              .cross(Float3(c.x - a.x, c.y - a.y, c.depth - a.depth));
    return normal.z() > 0 ? Float3(-normal) : normal;
}

}  // namespace

void draw_surface(Canvas& canvas, const Stage& stage, const Camera& camera, const PosedSurface& posed) {
    constexpr float kSunk = -0.004F;
    const Primitive& surface = *posed.surface;
    const SurfaceMaterial& material = surface.material;
    const bool textured =
        material.image >= 0 && !surface.uvs.empty() && !stage.textures[material.image].bytes.empty();
    const std::vector<Corner> corners = corners_of(stage, camera, posed);
    for (std::size_t i = 0; i < surface.triangles.size(); i += 3) {
        const Corner& a = corners[surface.triangles[i]];
        const Corner& b = corners[surface.triangles[i + 1]];
        const Corner& c = corners[surface.triangles[i + 2]];
        const bool from_behind = (doubled_area(a.spot, b.spot, c.spot) > 0) != posed.mirrored;
        if (from_behind && !material.double_sided) continue;
        const Float3 flat = posed.normals.empty() ? flat_normal(a.spot, b.spot, c.spot) : Float3::Zero();
        const float side = from_behind ? -1 : 1;
        canvas.triangle(a.spot, b.spot, c.spot, [&](const Shares& shares, Colour& colour) {
            Float4 base = shares.a * a.colour + shares.b * b.colour + shares.c * c.colour;
            if (textured) {
                base *= sample_texture(stage.textures[material.image], material, shares.of(a.u, b.u, c.u),
                                       shares.of(a.v, b.v, c.v));
            }
            if (material.alpha_cutoff > 0 && base[3] < material.alpha_cutoff) return false;
            const Float3 smooth = shares.a * a.normal + shares.b * b.normal + shares.c * c.normal;
            colour = lit(base, (flat + side * smooth).normalized());
            if (shares.of(a.clearance, b.clearance, c.clearance) < kSunk)
                colour = mix(colour, theme::kFloor, 0.6F);
            return true;
        });
    }
}

}  // namespace animspec::preview
