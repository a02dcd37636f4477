//! The server over HTTP, on loopback.

mod crowd;
mod guard;
mod routes;

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::Value;
use taleweft::Pipeline;
use taleweft::library::Library;
use taleweft_server::Server;

struct Running {
    address: SocketAddr,
    _folder: tempfile::TempDir,
}

struct Reply {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Reply {
    fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

impl Running {
    fn start(token: Option<&str>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let library = Library::open_or_create(&folder.path().join("library.taleweft")).unwrap();
        let server = Server::bind(([127, 0, 0, 1], 0).into(), token.map(Into::into)).unwrap();
        let address = server.address();
        std::thread::spawn(move || server.run(Pipeline::new().unwrap(), library));
        Self { address, _folder: folder }
    }

    /// Sends "GET /path" with these headers, and a host and a length unless they are among them.
    fn send(&self, line: &str, headers: &[&str], body: &[u8]) -> Reply {
        let usual = [format!("Host: {}", self.address), format!("Content-Length: {}", body.len())];
        let is_given = |usual: &&str| headers.iter().any(|header| header.split(':').next() == usual.split(':').next());
        let all: Vec<&str> =
            usual.iter().map(String::as_str).filter(|usual| !is_given(usual)).chain(headers.iter().copied()).collect();
        let mut stream = TcpStream::connect(self.address).unwrap();
        write!(stream, "{line} HTTP/1.1\r\nConnection: close\r\n{}\r\n\r\n", all.join("\r\n")).unwrap();
        stream.write_all(body).unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let end = reply.windows(4).position(|four| four == b"\r\n\r\n").unwrap();
        let head = String::from_utf8(reply[..end].to_vec()).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body: reply[end + 4..].to_vec() }
    }
}
