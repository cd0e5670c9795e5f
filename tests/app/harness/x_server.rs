//! An X server for one test, with walkby's real window on it. Needs Xvfb and xdotool.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use image::RgbImage;
use serde_json::Value;
use x11rb::{
    connection::Connection,
    protocol::xproto::{ConnectionExt, ImageFormat, WindowClass},
    rust_connection::RustConnection,
};

use crate::harness::{Folder, WALKBY};

/// Only a hang takes this long. Nothing here tests for speed.
const PATIENCE: Duration = Duration::from_secs(90);

#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        sleep(Duration::from_millis(10));
    }
}

/// A process that ends with the test.
pub struct Owned(pub Child);

impl Owned {
    pub fn signal(&self, name: &str) {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status().unwrap();
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            // A moment to remove its sockets.
            self.signal("TERM");
            sleep(Duration::from_millis(100));
            _ = self.0.kill();
            _ = self.0.wait();
        }
    }
}

pub struct XServer {
    connection: RustConnection,
    display: String,
    _server: Owned,
}

impl XServer {
    pub fn start() -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", "1280x1024x24", "-noreset"]);
        let mut server = Owned(
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("install Xvfb"),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        Self { connection: x11rb::connect(Some(&display)).unwrap().0, display, _server: server }
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Standard output, if the tool succeeds.
    pub fn try_tool(&self, program: &str, arguments: &str) -> Option<String> {
        let output = self
            .command(program, arguments)
            .output()
            .unwrap_or_else(|_| panic!("install {program}"));
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }

    #[track_caller]
    pub fn tool(&self, program: &str, arguments: &str) {
        assert!(self.try_tool(program, arguments).is_some(), "{program} {arguments} failed");
    }

    pub fn start_window_manager(&self) -> Owned {
        let manager = Owned(
            self.command("openbox", "")
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .expect("install openbox"),
        );
        // openbox announces itself before it handles requests, and may sit on one that comes early.
        eventually("openbox obeys a request", || {
            self.try_tool("wmctrl", "-n 7")?;
            self.try_tool("wmctrl", "-d").filter(|desktops| desktops.lines().count() == 7)
        });
        manager
    }

    pub fn cover_everything(&self) {
        let (connection, root) = (&self.connection, self.connection.setup().roots[0].root);
        let id = connection.generate_id().unwrap();
        connection
            .create_window(
                0,
                id,
                root,
                0,
                0,
                1280,
                1024,
                0,
                WindowClass::INPUT_OUTPUT,
                0,
                &Default::default(),
            )
            .unwrap();
        connection.map_window(id).unwrap().check().unwrap();
    }

    /// Starts walkby at 854×480 in a folder of its own, exporting its laps.
    pub fn walkby(&self, arguments: &str) -> Walkby<'_> {
        self.spawn(self.command(WALKBY, &format!("--scale 1 {arguments}")))
    }

    pub fn spawn(&self, mut command: Command) -> Walkby<'_> {
        command.args(["--export-json", "laps.json"]);
        self.launch(command, Folder::new())
    }

    /// One of `examples/`, which `cargo build --examples` has built.
    pub fn example(&self, name: &str, density: f64) -> Walkby<'_> {
        let program = Path::new(WALKBY).with_file_name("examples").join(name);
        assert!(program.exists(), "run `cargo build --examples` first");
        let mut command = self.command(program.to_str().unwrap(), "");
        command.env("WINIT_X11_SCALE_FACTOR", density.to_string());
        self.launch(command, Folder::new())
    }

    pub fn launch(&self, mut command: Command, folder: Folder) -> Walkby<'_> {
        let file = |name| File::create(folder.path(name)).unwrap();
        command.current_dir(folder.path("")).env("XDG_RUNTIME_DIR", folder.path(""));
        let process = Owned(command.stdout(file("stdout")).stderr(file("stderr")).spawn().unwrap());
        Walkby { server: self, folder, process, id: 0 }
    }
}

pub struct Walkby<'a> {
    server: &'a XServer,
    pub process: Owned,
    pub folder: Folder,
    pub id: u32,
}

impl Walkby<'_> {
    /// Waits for the window to show its picture, and gives it the keyboard.
    pub fn focused(mut self) -> Self {
        let search = || {
            self.server
                .try_tool("xdotool", "search --onlyvisible --name ^(walk|Logic)")?
                .trim()
                .parse()
                .ok()
        };
        self.id = eventually("the window opens", search);
        self.wait_for("it draws", |picture| picture.get_pixel(0, 0).0 != [0; 3]);
        self.xdotool("windowfocus --sync ID");
        self
    }

    /// `ID` stands for the window.
    #[track_caller]
    pub fn xdotool(&self, arguments: &str) {
        self.server.tool("xdotool", &arguments.replace("ID", &self.id.to_string()));
    }

    pub fn picture(&self) -> Option<RgbImage> {
        let connection = &self.server.connection;
        let size = connection.get_geometry(self.id).ok()?.reply().ok()?;
        let request =
            connection.get_image(ImageFormat::Z_PIXMAP, self.id, 0, 0, size.width, size.height, !0);
        let bgrx = request.ok()?.reply().ok()?.data;
        let rgb = bgrx.chunks(4).flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect();
        RgbImage::from_raw(size.width.into(), size.height.into(), rgb)
    }

    #[track_caller]
    pub fn wait_for(&self, what: &str, mut is_right: impl FnMut(&RgbImage) -> bool) -> RgbImage {
        eventually(what, || self.picture().filter(&mut is_right))
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("walkby exits", || self.process.0.try_wait().unwrap()).code()
    }

    /// Waits for a clean exit, and returns the export.
    #[track_caller]
    pub fn finish(&mut self) -> Value {
        assert_eq!((self.exit_code(), self.folder.text("stderr").as_str()), (Some(0), ""));
        serde_json::from_str(&self.folder.text("laps.json")).unwrap()
    }

    #[track_caller]
    pub fn quit(&mut self) -> Value {
        self.xdotool("key Escape");
        self.finish()
    }
}
