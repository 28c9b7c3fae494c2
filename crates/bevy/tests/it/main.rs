//! The plugin in a headless app, with real files and Bevy's own file watcher.

mod game;
mod loading;
mod playing;
