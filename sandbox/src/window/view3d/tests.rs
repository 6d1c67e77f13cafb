//! The 3D view, played as a user would play it.

use super::gpu::Gpu;
use crate::draw::dim3::Surface;
use crate::draw::{Color, Palette};
use crate::platform::Platform;
use crate::record::Frame;
use crate::window::app::App;
use egui::{Key, Pos2, Role, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, HarnessBuilder};
use surefoot_controller::dim3::State;
use surefoot_controller::glam::DVec3;

type Window = Harness<'static, App>;

fn open(builder: HarnessBuilder<App>, scene: &str) -> Window {
    let builder = builder.with_size([1280.0, 720.0]).with_step_dt(1.0 / 20.0);
    builder.build_eframe(|creation| {
        App::for_test(&creation.egui_ctx, scene.as_ref(), Default::default(), Platform::default())
    })
}

fn hold(window: &mut Window, key: Key, seconds: f32) -> Frame {
    window.key_down(key);
    window.run_steps((seconds * 20.0) as usize);
    window.key_up(key);
    window.step();
    window.state().session.panes()[0].recording().last().clone()
}

fn middle(window: &Window) -> Pos2 {
    window.get_by_label("climb view").rect().center()
}

#[test]
fn the_guide_tells_how_to_climb_and_nothing_of_2d() {
    let mut window = open(Harness::builder(), "course");
    for label in [
        "climb view",
        "climb-classic view",
        "rapier-3d view",
        "sidestep",
        "turn",
        "let go",
        "orbit",
        "mantle path",
        "climbable",
    ] {
        assert!(window.ctx.content_rect().contains_rect(window.get_by_label(label).rect()), "{label}");
    }
    assert!(["As published", "pan"].iter().all(|label| window.query_by_label(label).is_none()));
    window.key_press(Key::B);
    window.run_steps(2);
    assert!(
        window.query_by_label("Next fault").is_some() && window.query_by_label("First parting").is_some()
    );
}

#[test]
fn the_side_arrows_turn_on_the_ground_and_move_along_a_wall() {
    let mut window = open(Harness::builder(), "course");
    assert!(hold(&mut window, Key::ArrowLeft, 0.3).yaw > 30.0);
    assert!(hold(&mut window, Key::E, 0.3).yaw.abs() < 1.0);
    let hanging = hold(&mut window, Key::W, 5.0);
    assert_eq!(hanging.state(), State::OnWall);
    assert!(window.query_all_by_role_and_label(Role::Status, "on-wall").next().is_some());
    assert!(hold(&mut window, Key::ArrowLeft, 0.3).feet.x < hanging.feet.x - 0.5);
    assert_eq!(hold(&mut window, Key::X, 0.1).state(), State::Free);
}

#[test]
fn a_refusal_is_spelled_out() {
    let mut window = open(Harness::builder(), "not-climbable");
    window.key_down(Key::W);
    window.run_steps(50);
    window.get_by_role_and_label(Role::Status, "not climbable");
}

#[test]
fn a_click_names_a_solid_and_a_drag_orbits() {
    let mut window = open(Harness::builder(), "course");
    let at = middle(&window) + vec2(0.0, 120.0);
    window.hover_at(at);
    window.drag_at(at);
    window.drop_at(at);
    window.run_steps(2);
    assert_eq!(window.query_all_by_label("solid 1: ground").count(), 3);
    window.run_steps(20);
    window.hover_at(at);
    window.drag_at(at);
    window.hover_at(at + vec2(80.0, 0.0));
    window.drop_at(at + vec2(80.0, 0.0));
    window.run_steps(2);
    assert!(window.state().cameras.orbit.yaw < -20.0);
    window.get_by_label("Reset view").click();
    window.run_steps(2);
    assert!(window.state().cameras.is_reset());
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_wall_the_ground_and_the_figure_are_painted_in_both_themes_and_at_both_qualities() {
    let mut window = open(Harness::builder().with_theme(egui::Theme::Dark).wgpu(), "course");
    for (palette, other_theme, samples) in [(&Palette::DARK, "Light", 1), (&Palette::LIGHT, "Dark", 4)] {
        let viewport = &mut window.state_mut().viewport;
        viewport.gpu = Some(Gpu::with_samples(viewport.card.as_ref().unwrap(), samples));
        window.run_steps(2);
        let (image, at) = (window.render().unwrap(), middle(&window));
        let is_near =
            |pixel: [u8; 4], color: Color| pixel.iter().zip(color.0).all(|(a, b)| a.abs_diff(b) <= 24);
        let count = |color| image.pixels().filter(|pixel| is_near(pixel.0, color)).count();
        assert!(count(Surface::Climbable.lit(DVec3::Z, palette)) > 2000);
        let pixel = |at: Pos2| image.get_pixel(at.x as u32, at.y as u32).0;
        assert!(is_near(pixel(at + vec2(0.0, 130.0)), Surface::Walkable.lit(DVec3::Y, palette)));
        let [red, _, blue, _] = pixel(at);
        assert!(blue.saturating_sub(red) > 80, "the figure is in the middle");
        window.get_by_label(other_theme).click();
    }
}
