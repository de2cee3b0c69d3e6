#include "engine/dynamics/solver/direct_solver.h"

#include <Eigen/SparseCholesky>

namespace impulselab {
namespace {

using Eigen::Vector3d;

/// A body's unknowns: the changes of its velocity along x and y, and of its spin.
constexpr Eigen::Index perBody = 3;

/// What a row's speed gains from each of one body's unknowns. A point cannot spin.
Vector3d gradientOf(Vec2 direction, double lever, const SolverBody& body) {
    return {direction.x, direction.y, body.inverseInertia > 0 ? lever : 0};
}

std::pair<Vector3d, Vector3d> gradientsOf(const Row& row, const SolverBodies& bodies) {
    return {-gradientOf(row.direction, row.leverA, bodies[row.pair.a]),
            gradientOf(row.direction, row.leverB, bodies[row.pair.b])};
}

} // namespace

struct DirectSolver::System {
    static constexpr Eigen::Index none = -1;

    /// The first unknown of each of a row's bodies; none for one that no impulse moves.
    struct Unknowns {
        Eigen::Index a;
        Eigen::Index b;
    };

    std::vector<BodyPair> pairs; ///< For each row, with noBody for what no impulse moves.
    std::vector<BodyId> bodies;
    std::vector<Unknowns> unknowns;
    Eigen::SparseMatrix<double> matrix;
    Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factors;
    Eigen::VectorXd lacking;
    Eigen::VectorXd change;
    std::vector<double> impulses;

    /// Lays out a 3×3 block for each body, and one below the diagonal for each pair.
    void layOut() {
        bodies.clear();
        for (const BodyPair pair : pairs) {
            bodies.insert(bodies.end(), {pair.a, pair.b});
        }
        std::erase(bodies, noBody);
        std::ranges::sort(bodies);
        bodies.erase(std::ranges::unique(bodies).begin(), bodies.end());

        const auto firstOf = [this](BodyId id) {
            return id == noBody ? none
                                : perBody * (std::ranges::lower_bound(bodies, id) - bodies.begin());
        };
        std::vector<Eigen::Triplet<double, Eigen::Index>> entries;
        const auto addBlock = [&](Eigen::Index row, Eigen::Index column) {
            for (Eigen::Index i = 0; i < perBody * perBody; ++i) {
                entries.emplace_back(row + i % perBody, column + i / perBody, 0);
            }
        };
        for (const BodyId id : bodies) {
            addBlock(firstOf(id), firstOf(id));
        }
        unknowns.clear();
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const auto [a, b] = unknowns.emplace_back(firstOf(pairs[i].a), firstOf(pairs[i].b));
            if (a != none && b != none && (i == 0 || pairs[i] != pairs[i - 1])) {
                addBlock(std::max(a, b), std::min(a, b));
            }
        }
        matrix.resize(perBody * std::ssize(bodies), perBody * std::ssize(bodies));
        matrix.setFromTriplets(entries.begin(), entries.end());
        factors.analyzePattern(matrix);
    }

    /// A body's three columns are equally long, and follow each other in memory.
    void add(Eigen::Index row, Eigen::Index column, const Eigen::Matrix3d& block) {
        const Eigen::OuterStride<> stride(matrix.innerVector(column).nonZeros());
        Eigen::Map<Eigen::Matrix3d, 0, Eigen::OuterStride<>>(&matrix.coeffRef(row, column),
                                                             stride) += block;
    }
};

DirectSolver::DirectSolver() = default;
DirectSolver::DirectSolver(DirectSolver&& other) noexcept = default;
DirectSolver& DirectSolver::operator=(DirectSolver&& other) noexcept = default;
DirectSolver::~DirectSolver() = default;

bool DirectSolver::factorise(std::span<Row* const> rows, const SolverBodies& bodies) {
    if (!system_) {
        system_ = std::make_unique<System>();
    }
    System& system = *system_;
    const auto movedBy = [&](const Row* row) {
        const auto ifMoved = [&](BodyId id) { return bodies[id].inverseMass > 0 ? id : noBody; };
        return BodyPair{ifMoved(row->pair.a), ifMoved(row->pair.b)};
    };
    if (!std::ranges::equal(rows, system.pairs, {}, movedBy)) {
        system.pairs.resize(rows.size());
        std::ranges::transform(rows, system.pairs.begin(), movedBy);
        system.layOut();
    }

    system.matrix.coeffs().setZero();
    for (Eigen::Index i = 0; i < std::ssize(system.bodies); ++i) {
        const SolverBody& body = bodies[system.bodies[i]];
        const Vector3d masses(1 / body.inverseMass, 1 / body.inverseMass,
                              body.inverseInertia > 0 ? 1 / body.inverseInertia : 1);
        system.add(perBody * i, perBody * i, masses.asDiagonal());
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double firmness = rows[i]->firmness;
        if (firmness == 0) {
            continue;
        }
        const auto [a, b] = system.unknowns[i];
        const auto [ofA, ofB] = gradientsOf(*rows[i], bodies);
        if (a != System::none) {
            system.add(a, a, firmness * ofA * ofA.transpose());
        }
        if (b != System::none) {
            system.add(b, b, firmness * ofB * ofB.transpose());
        }
        if (a != System::none && b != System::none) {
            system.add(std::max(a, b), std::min(a, b),
                       firmness * (a > b ? ofA : ofB) * (a > b ? ofB : ofA).transpose());
        }
    }
    system.factors.factorize(system.matrix);
    return system.factors.info() == Eigen::Success && (system.factors.vectorD().array() > 0).all();
}

double DirectSolver::solve(std::span<Row* const> rows, SolverBodies& bodies) {
    System& system = *system_;
    system.lacking.setZero(system.matrix.rows());
    system.impulses.resize(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto [a, b] = system.unknowns[i];
        const auto [ofA, ofB] = gradientsOf(*rows[i], bodies);
        system.impulses[i] = rows[i]->lacking(bodies);
        if (a != System::none) {
            system.lacking.segment<perBody>(a) += system.impulses[i] * ofA;
        }
        if (b != System::none) {
            system.lacking.segment<perBody>(b) += system.impulses[i] * ofB;
        }
    }
    system.change = system.factors.solve(system.lacking);

    // The change is made by equal and opposite impulses, so rounding cannot alter the momentum.
    double largest = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        Row& row = *rows[i];
        const auto [a, b] = system.unknowns[i];
        const auto [ofA, ofB] = gradientsOf(row, bodies);
        const double gained = (a == System::none ? 0 : ofA.dot(system.change.segment<perBody>(a))) +
                              (b == System::none ? 0 : ofB.dot(system.change.segment<perBody>(b)));
        row.raiseTo(row.impulse + (system.impulses[i] - row.firmness * gained), bodies);
        largest = std::max(largest, std::abs(gained));
    }
    return largest;
}

} // namespace impulselab
