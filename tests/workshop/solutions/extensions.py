"""Holds the lessons' extras, which no stage grades, to theory.

It runs after the solution and the lessons' code, in the same namespace.
"""

EARTH = Vec(0, -9.81)


def assert_near(found, expected, within=1e-9):
    assert abs(found - expected) <= within, f"expected {expected}, but found {found}"


def new_ball(x, y, radius=0.1, kg=1, **more):
    return Body(Shape(radius=radius), Vec(x, y), mass=kg, inertia=kg * radius**2 / 2, **more)


def new_box(x, y, width=1, height=1, kg=1, **more):
    w, h = width / 2, height / 2
    shape = Shape(False, corners=[Vec(-w, -h), Vec(w, -h), Vec(w, h), Vec(-w, h)])
    return Body(shape, Vec(x, y), mass=kg, inertia=kg * (width**2 + height**2) / 12, **more)


def step_with_joints(world, rods=(), springs=()):
    """The solution's step, with the three calls that the lesson on joints adds."""
    found = find_contacts(world.bodies)
    moving = [body for body in world.bodies if not body.is_static]
    for c in found:
        aim(c)
    for body in moving:
        body.velocity += world.gravity * world.dt
    for spring in springs:
        pull_spring(*spring, world.dt)
    for c in found:
        warm_start(c, world.contacts)
    for _ in range(10):
        for rod in rods:
            solve_rod(rod)
        for c in found:
            solve_normal(c)
            solve_friction(c)
    for body in moving:
        body.position += body.velocity * world.dt
        body.angle += body.spin * world.dt
    for c in found:
        correct(c)
    for rod in rods:
        mend_rod(rod)
    world.contacts = found


def period_of(values, dt):
    """The time between the first two falls through zero."""
    falls = [
        (i + now / (now - then)) * dt
        for i, (now, then) in enumerate(zip(values, values[1:]))
        if now > 0 >= then
    ]
    return falls[1] - falls[0]


def check_that_a_thin_wall_stops_bullets():
    def fire(advance, x, speed):
        bullet = new_ball(x, 0, velocity=Vec(speed, 0), restitution=1)
        world = World([new_box(0, 0, 0.2, 2, inf), bullet], Vec(), 0.02)
        for _ in range(3):
            advance(world)
        assert world.dt == 0.02
        return bullet

    assert fire(step, -1.6, 50).position.x > 1
    for speed in 50, 250:
        for shot in range(10):
            bullet = fire(lambda world: step_finely(world, 0.2), -1.03 - shot / 10, speed)
            assert bullet.position.x < 0
            assert_near(bullet.velocity.x, -speed)
    assert_near(fire(lambda world: step_finely(world, 0.2), 1, 50).position.x, 4)
    assert_near(fire(lambda world: step_finely(world, 0.2), 1, 0).position.x, 1)


def check_nearest_points():
    edge = Edge(Vec(1, 0), Vec(1, 2), Vec(1, 0))
    for y, expected in (-1, 0), (0.5, 0.5), (3, 2):
        assert_near(length(nearest_on_edge(edge, Vec(4, y)) - Vec(1, expected)), 0)
    for body, expected in (
        (new_ball(3, 4, 1), Vec(2.4, 3.2)),
        (new_box(2, 0.3), Vec(1.5, 0)),
        (new_box(2, 2), Vec(1.5, 1.5)),
        (new_box(2, 0, angle=pi / 4), Vec(2 - sqrt(0.5), 0)),
        (new_box(0.2, 0.1), Vec(0.2, 0.1)),
    ):
        assert_near(length(blast_point(body, Vec()) - expected), 0)


def check_the_momentum_of_a_blast():
    light, heavy = new_ball(-2.5, 0, 0.5), new_ball(0, 2.5, 0.5, 4)
    plank, wall = new_box(1.2, 0.5, 0.4, 2), new_box(0, -2, kg=inf)
    distant, centred = new_ball(5, 0), new_ball(0, 0)
    blast(World([light, heavy, plank, wall, distant, centred], Vec(), 0.02), Vec(), 8, 4)
    assert_near(length(light.velocity - Vec(-4, 0)), 0)
    assert_near(length(heavy.velocity * 4 - Vec(0, 4)), 0)
    assert_near(light.spin, 0)
    assert_near(length(plank.velocity - Vec(6, 0)), 0)
    assert_near(plank.spin * plank.inertia, 6 * 0.5)
    for body in wall, distant, centred:
        assert body.velocity == Vec() and body.spin == 0


def check_the_period_and_decay_of_a_spring():
    k, reduced, dt = 30, 1 * 3 / (1 + 3), 0.005
    for c in 0, 0.6:
        a, b = new_ball(0, 0), new_ball(2.5, 0, kg=3)
        world, stretches = World([a, b], Vec(), dt), []
        for _ in range(300):
            step_with_joints(world, springs=[(a, b, 2, k, c)])
            stretches.append(b.position.x - a.position.x - 2)
        decay = c / (2 * reduced)
        period = 2 * pi / sqrt(k / reduced - decay**2)
        assert_near(period_of(stretches, dt), period, 0.003)
        assert_near(max(stretches[100:]), 0.5 * 2.71828 ** (-decay * period), 0.003)
        assert_near(length(a.velocity + b.velocity * 3), 0)


def check_the_length_and_period_of_a_pendulum():
    bob = new_ball(sin(0.1), -cos(0.1))
    rod = Rod(new_ball(0, 0, kg=inf), bob)
    world, xs = World([rod.a, bob], EARTH, 1 / 60), []
    for _ in range(180):
        step_with_joints(world, [rod])
        assert_near(length(bob.position), 1)
        xs.append(bob.position.x)
    assert_near(period_of(xs, world.dt), 2 * pi * sqrt(1 / 9.81), 0.005)
    assert 0.09 < max(xs[60:]) < sin(0.1)


def check_that_a_rod_keeps_momentum_and_the_centre_of_mass():
    a, b = new_ball(0, 0), new_ball(2, 0, kg=3, velocity=Vec(4, 1))
    rod = Rod(a, b)
    solve_rod(rod)
    assert_near(length(a.velocity - Vec(3, 0)) + length(b.velocity - Vec(3, 1)), 0)
    b.position = Vec(2.4, 0)
    mend_rod(rod)
    assert_near(a.position.x, 0.3)
    assert_near(b.position.x, 2.3)


def check_the_islands_of_a_yard():
    floor = new_box(0, -0.5, 20, 1, inf)
    tower = [new_box(-3, 0.49 + 0.99 * level) for level in range(3)]
    left, right, flying = new_box(0, 0.49), new_box(3, 0.49), new_ball(6, 4)
    bodies = [tower[2], floor, left, tower[0], flying, right, tower[1]]
    touching = find_contacts(bodies)

    def assert_islands(links, expected):
        found = find_islands(bodies, links)
        assert sorted(sorted(map(id, island)) for island in found) == sorted(
            sorted(map(id, island)) for island in expected
        )

    assert set(flood(tower[0], touching)) == set(tower)
    assert_islands(touching, [tower, [left], [right], [flying]])
    assert_islands(touching + [Rod(left, right)], [tower, [left, right], [flying]])
    assert_islands(touching + [Rod(floor, flying)], [tower, [left], [right], [flying]])
    ring = [Rod(left, right), Rod(right, flying), Rod(flying, left)]
    assert_islands(touching + ring, [tower, [left, right, flying]])


check_that_a_thin_wall_stops_bullets()
check_nearest_points()
check_the_momentum_of_a_blast()
check_the_period_and_decay_of_a_spring()
check_the_length_and_period_of_a_pendulum()
check_that_a_rod_keeps_momentum_and_the_centre_of_mass()
check_the_islands_of_a_yard()
