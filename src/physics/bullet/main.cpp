// The plugin: the one file that knows Bullet.
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "physics/plugin.hpp"

namespace animspec::physics {
namespace {

constexpr double kLongestStep = 1.0 / 240;
constexpr double kBuckleSeconds = 0.3;
/// Below this speed in m/s, damping grows until the bodies stop; below the next, they count as still.
constexpr double kSlow = 0.6;
constexpr double kStill = 0.015;
constexpr double kStillSeconds = 0.2;
/// What still moves after this long of that damping is the solver's own creep.
constexpr double kCreepSeconds = 1.2;
constexpr double kMostSeconds = 60;

/// A fall magnifies the last bit of a sine, in which C libraries differ. So that it is the same on every
/// system, all that goes in is rounded far more coarsely than that, and so is the state after each step.
double rounded(double number) {
    constexpr double kSteps = 1 << 22;
    return std::round(number * kSteps) / kSteps;
}

/// The same for masses and forces, whose sizes span too many powers of ten for one step.
double rounded_in_proportion(double number) {
    return static_cast<float>(number);
}

template <class Vector>
btVector3 to_bullet(const Vector& vector) {
    return {rounded(vector.x()), rounded(vector.y()), rounded(vector.z())};
}

btTransform to_bullet(const RigidPlace& place) {
    const Eigen::Vector4d turn = place.rotation.coeffs().unaryExpr(&rounded);
    return btTransform(btQuaternion(turn.x(), turn.y(), turn.z(), turn.w()), to_bullet(place.position));
}

RigidPlace from_bullet(const btTransform& transform) {
    const btQuaternion turn = transform.getRotation();
    const btVector3& at = transform.getOrigin();
    return {Quat(turn.w(), turn.x(), turn.y(), turn.z()), Vec3(at.x(), at.y(), at.z())};
}

btDefaultCollisionConstructionInfo small_pools() {
    btDefaultCollisionConstructionInfo pools;
    pools.m_defaultMaxPersistentManifoldPoolSize = 256;
    pools.m_defaultMaxCollisionAlgorithmPoolSize = 512;
    return pools;
}

class World {
public:
    explicit World(const RigidScene& scene) : scene_(scene) {
        world_.setGravity({0, -9.81, 0});
        world_.getSolverInfo().m_numIterations = 24;
        world_.getSolverInfo().m_splitImpulsePenetrationThreshold = -0.002;
        for (const RigidBody& body : scene.bodies) add_body(body);
        excuse_overlaps();
        add_solid(keep<btStaticPlaneShape>(btVector3(0, 1, 0), 0), to_bullet(scene.floor));
        const btVector3 half(scene.tread_depth / 2, 2, 20);
        for (const RigidPlace& step : scene.steps) {
            add_solid(keep<btBoxShape>(half),
                      to_bullet(step) * btTransform(btQuaternion::getIdentity(), {0, -half.y(), 0}));
        }
    }

    World(const World&) = delete;
    World& operator=(const World&) = delete;

    ~World() {
        for (const auto& joint : joints_) world_.removeConstraint(joint.get());
        for (const auto& body : bodies_) world_.removeRigidBody(body.get());
    }

    bool has_ended() const {
        return still_seconds_ > kStillSeconds || slow_seconds_ > kCreepSeconds || seconds_ > kMostSeconds;
    }

    void step(double seconds) {
        if (seconds_ < kBuckleSeconds) buckle();
        world_.stepSimulation(seconds, 0);
        seconds_ += seconds;
        double fastest = 0;
        for (std::size_t i = 0; i < scene_.bodies.size(); ++i) {
            fastest = std::max({fastest, bodies_[i]->getLinearVelocity().length(),
                                0.1 * bodies_[i]->getAngularVelocity().length()});
        }
        still_seconds_ = fastest < kStill && seconds_ > 1 ? still_seconds_ + seconds : 0;
        slow_seconds_ = fastest < kSlow && seconds_ > 1 ? slow_seconds_ + seconds : 0;
        const double calm = std::exp(-30 * slow_seconds_ * slow_seconds_ * seconds);
        for (std::size_t i = 0; i < scene_.bodies.size(); ++i) {
            btRigidBody& body = *bodies_[i];
            body.setLinearVelocity(to_bullet(calm * body.getLinearVelocity()));
            body.setAngularVelocity(to_bullet(calm * body.getAngularVelocity()));
            body.setCenterOfMassTransform(to_bullet(from_bullet(body.getWorldTransform())));
        }
    }

    std::vector<RigidPlace> placements() const {
        std::vector<RigidPlace> places;
        places.reserve(scene_.bodies.size());
        for (std::size_t i = 0; i < scene_.bodies.size(); ++i)
            places.push_back(from_bullet(bodies_[i]->getWorldTransform()));
        return places;
    }

private:
    template <class Shape, class... Arguments>
    Shape* keep(const Arguments&... arguments) {
        shapes_.push_back(std::make_unique<Shape>(arguments...));
        return static_cast<Shape*>(shapes_.back().get());
    }

    btCollisionShape* shape_of(const std::vector<std::vector<Vec3>>& pieces) {
        auto* shape = keep<btCompoundShape>(false);
        for (const std::vector<Vec3>& corners : pieces) {
            auto* piece = keep<btConvexHullShape>();
            piece->setMargin(kRigidRounding);
            for (const Vec3& corner : corners) piece->addPoint(to_bullet(corner), false);
            piece->recalcLocalAabb();
            if (pieces.size() == 1) return piece;
            shape->addChildShape(btTransform::getIdentity(), piece);
        }
        return shape;
    }

    btRigidBody& add_solid(btCollisionShape* shape, const btTransform& place, double mass = 0,
                           double inertia = 0) {
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, {inertia, inertia, inertia});
        info.m_startWorldTransform = place;
        info.m_friction = 0.95;
        info.m_angularDamping = 0.6;
        btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(info));
        world_.addRigidBody(&body);
        return body;
    }

    void add_body(const RigidBody& plan) {
        btRigidBody& body = add_solid(shape_of(plan.pieces), to_bullet(plan.start),
                                      rounded_in_proportion(plan.mass), rounded_in_proportion(plan.inertia));
        body.setActivationState(DISABLE_DEACTIVATION);
        body.setFlags(0);  // An even inertia has no gyroscopic force to solve for.
        body.setLinearVelocity(to_bullet(plan.velocity));
        body.setAngularVelocity(to_bullet(plan.spin));
        if (plan.joint.parent >= 0) add_joint(plan.joint, body, *bodies_[plan.joint.parent]);
    }

    void add_joint(const RigidJoint& plan, btRigidBody& child, btRigidBody& parent) {
        // Bullet measures the turn from its second body to its first.
        auto& joint = *joints_.emplace_back(std::make_unique<btGeneric6DofSpring2Constraint>(
            child, parent,
            child.getWorldTransform().inverse() * to_bullet(RigidPlace{plan.axes_on_child, plan.pivot}),
            parent.getWorldTransform().inverse() * to_bullet(RigidPlace{plan.axes_on_parent, plan.pivot}),
            RO_XYZ));
        joint.setAngularLowerLimit(to_bullet(plan.low));
        joint.setAngularUpperLimit(to_bullet(plan.high));
        for (int axis = 0; axis < 3; ++axis) {
            joint.enableMotor(3 + axis, plan.low[axis] < plan.high[axis]);
            joint.setMaxMotorForce(3 + axis, rounded_in_proportion(plan.friction));
        }
        world_.addConstraint(&joint, true);
    }

    /// Bodies that start inside each other would be flung apart.
    void excuse_overlaps() {
        world_.performDiscreteCollisionDetection();
        for (int i = 0; i < dispatcher_.getNumManifolds(); ++i) {
            btPersistentManifold& contacts = *dispatcher_.getManifoldByIndexInternal(i);
            auto* one = const_cast<btCollisionObject*>(contacts.getBody0());
            auto* other = const_cast<btCollisionObject*>(contacts.getBody1());
            for (int point = 0; point < contacts.getNumContacts(); ++point) {
                if (contacts.getContactPoint(point).getDistance() > 0) continue;
                one->setIgnoreCollisionCheck(other, true);
                other->setIgnoreCollisionCheck(one, true);
            }
            contacts.clearManifold();
        }
    }

    void buckle() {
        for (std::size_t i = 0; i < scene_.bodies.size(); ++i) {
            const RigidBody& plan = scene_.bodies[i];
            if (plan.joint.buckle == 0) continue;
            const Vec3 axis = plan.start.rotation.conjugate() * plan.joint.axes_on_child * Vec3::UnitX();
            const btVector3 torque = bodies_[i]->getWorldTransform().getBasis() * to_bullet(axis) *
                                     rounded_in_proportion(plan.joint.buckle);
            bodies_[i]->applyTorque(torque);
            bodies_[plan.joint.parent]->applyTorque(-torque);
        }
    }

    const RigidScene& scene_;
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<std::unique_ptr<btRigidBody>> bodies_;  ///< The scene's, and then the ground's.
    std::vector<std::unique_ptr<btGeneric6DofSpring2Constraint>> joints_;
    btDefaultCollisionConfiguration configuration_{small_pools()};
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
    double seconds_ = 0;
    double slow_seconds_ = 0;
    double still_seconds_ = 0;
};

}  // namespace
}  // namespace animspec::physics

void animspec_simulate(const animspec::RigidScene& scene, animspec::RigidMotion& motion) {
    animspec::physics::World world(scene);
    const int steps =
        static_cast<int>(std::ceil(scene.frame_seconds / animspec::physics::kLongestStep - 1e-9));
    for (int frame = 0; frame < scene.frames && !world.has_ended(); ++frame) {
        for (int step = 0; step < steps && !world.has_ended(); ++step)
            world.step(scene.frame_seconds / steps);
        motion.push_back(world.placements());
    }
}
