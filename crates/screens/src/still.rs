//! One frame of the play screen, without a display.

use std::sync::Arc;

use gridfall_content::{Data, Diagnostic, Diagnostics};
use gridfall_sdl::Canvas;
use gridfall_session::Session;
use gridfall_store::{Settings, Store};
use gridfall_ui::Toolkit;

use crate::play::Play;
use crate::screen::{Screen, Showing};
use crate::shared::Shared;

/// Draws `session` as the window would show it at rest, in `theme` or else the default one.
/// With `whole`, a picture shows as it does once solved. Also gives the warnings about its art.
///
/// The player's own settings and progress play no part, so the result is the same for everyone.
pub fn render_still(
    data: &Data,
    session: Session,
    (width, height): (u32, u32),
    theme: Option<&str>,
    whole: bool,
) -> Result<(Canvas, Diagnostics), Diagnostics> {
    let mut store = Store::in_memory();
    let mut settings = Settings {
        reduced_motion: true,
        ..Settings::default()
    };
    if let Some(theme) = theme {
        theme.clone_into(&mut settings.theme);
    }
    store.set_settings(settings);
    let mut shared = Shared::new(data.clone(), store, Arc::new(|| {}));
    shared.assets = shared
        .assets
        .for_level(data, shared.store.settings(), session.level())?;
    if shared.assets.faults.iter().any(Diagnostic::is_error) {
        return Err(shared.assets.faults);
    }
    let mut play = Play::new(session, None, &shared);
    play.freeze(whole);
    let mut canvas = Canvas::new(width, height, &shared.assets.theme);
    let showing = Showing {
        age: 0.0,
        is_in_front: true,
        has_focus: true,
    };
    let mut toolkit = Toolkit::default();
    toolkit.allows_square = true;
    toolkit.frame(&mut canvas, &shared.assets.lang, true, |ui| {
        play.draw(ui, &shared, showing);
    });
    let mut faults = shared.assets.faults;
    faults.extend(crate::shared::drawing_faults(&mut canvas));
    if faults.has_errors() {
        Err(faults)
    } else {
        Ok((canvas, faults))
    }
}
