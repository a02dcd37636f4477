//! Which addresses a request may connect to.
//!
//! Only public ones, with one exception: a URL that the user has named may be local, and its local pages may lead on
//! to the same host and port. A name is looked up once, and the connection is handed the very addresses that were
//! checked, so a second answer from DNS changes nothing.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};

use url::{Host, Url};

use super::error::WebError;

/// The IPv4 blocks that are not globally reachable, by IANA's special-purpose registry, and multicast.
const PRIVATE_V4: [([u8; 4], u32); 15] = [
    ([0, 0, 0, 0], 8),
    ([10, 0, 0, 0], 8),
    ([100, 64, 0, 0], 10),
    ([127, 0, 0, 0], 8),
    // Azure's host agent, which has a public number but answers only inside a machine.
    ([168, 63, 129, 16], 32),
    ([169, 254, 0, 0], 16),
    ([172, 16, 0, 0], 12),
    ([192, 0, 0, 0], 24),
    ([192, 0, 2, 0], 24),
    ([192, 88, 99, 0], 24),
    ([192, 168, 0, 0], 16),
    ([198, 18, 0, 0], 15),
    ([198, 51, 100, 0], 24),
    ([203, 0, 113, 0], 24),
    ([224, 0, 0, 0], 3),
];

pub(super) fn is_public(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => {
            let holds =
                |&(first, bits): &([u8; 4], u32)| (address.to_bits() ^ u32::from_be_bytes(first)) >> (32 - bits) == 0;
            !PRIVATE_V4.iter().any(holds)
        }
        IpAddr::V6(address) => is_public_v6(address),
    }
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    match address.segments() {
        // Mapped, NAT64 and 6to4 addresses lead to the IPv4 address in them.
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            is_public(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)).into())
        }
        // Teredo and other protocols' blocks, and those for documentation.
        [0x2001, ..0x200 | 0xdb8, ..] | [0x3fff, ..0x1000, ..] => false,
        [first, ..] => (0x2000..0x4000).contains(&first),
    }
}

/// Whether two URLs have one host and port. A move from http to https on the usual ports counts as none.
pub(super) fn is_same_server(first: &Url, second: &Url) -> bool {
    first.host() == second.host() && first.port() == second.port()
}

type LookUp = dyn FnMut(&str) -> Vec<IpAddr> + Send;

/// The network's names and its public part. Tests put their own in its place.
pub(super) struct Addresses {
    pub look_up: Box<LookUp>,
    pub is_public: Box<dyn Fn(SocketAddr) -> bool + Send>,
    pub known: HashMap<String, Vec<IpAddr>>,
}

impl Default for Addresses {
    fn default() -> Self {
        let look_up = |name: &str| (name, 0).to_socket_addrs().into_iter().flatten().map(|found| found.ip()).collect();
        Self { look_up: Box::new(look_up), is_public: Box::new(|to| is_public(to.ip())), known: HashMap::new() }
    }
}

/// The addresses that one request may connect to.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Approved {
    pub addresses: Vec<SocketAddr>,
    pub is_local: bool,
}

impl Addresses {
    /// A host with any public address is reached only there.
    pub fn approve(&mut self, url: &Url, may_be_local: bool) -> Result<Approved, WebError> {
        let name = url.host_str().unwrap_or_default();
        // The URL parser has turned forms such as 0x7f.1 into addresses.
        let found = match url.host() {
            Some(Host::Ipv4(address)) => vec![address.into()],
            Some(Host::Ipv6(address)) => vec![address.into()],
            _ => self.known.entry(name.into()).or_insert_with(|| (self.look_up)(name)).clone(),
        };
        let port = url.port_or_known_default().unwrap_or_default();
        let (public, local): (Vec<_>, Vec<_>) =
            found.into_iter().map(|address| SocketAddr::new(address, port)).partition(|&to| (self.is_public)(to));
        match (public.is_empty(), local.is_empty()) {
            (false, _) => Ok(Approved { addresses: public, is_local: false }),
            (true, true) => Err(WebError::UnknownHost(name.into())),
            (true, false) if may_be_local => Ok(Approved { addresses: local, is_local: true }),
            (true, false) => Err(WebError::Private(name.into())),
        }
    }
}

#[cfg(test)]
mod tests {
    //! These only judge addresses. Nothing here connects to any.

    use super::*;

    fn answering(answers: &[&[&str]]) -> Addresses {
        let parsed = |answer: &&[&str]| answer.iter().map(|address| address.parse().unwrap()).collect();
        let mut answers: Vec<Vec<IpAddr>> = answers.iter().rev().map(parsed).collect();
        Addresses { look_up: Box::new(move |_| answers.pop().expect("one look-up too many")), ..Addresses::default() }
    }

    #[test]
    fn private_addresses_are_known_in_every_spelling() {
        let hosts = "127.0.0.1 127.1 2130706433 0x7f.1 0177.0.0.1 １２７.0.0.1 %31%32%37.0.0.1 127.0.0.1. 0 10.1.2.3 \
                     172.31.255.255 192.168.0.1 169.254.1.1 100.64.0.1 198.19.0.1 224.0.0.1 255.255.255.255 [::] [::1] \
                     [::127.0.0.1] [::ffff:10.0.0.1] [::ffff:0:10.0.0.1] [64:ff9b::a00:1] [64:ff9b:1::1] \
                     [2002:c0a8:1::] [2001::1] [2001:db8::1] [fd00::1] [fe80::1] [fec0::1] [ff02::1]";
        for host in hosts.split_whitespace() {
            let url = Url::parse(&format!("http://{host}/")).unwrap();
            assert!(matches!(answering(&[]).approve(&url, false), Err(WebError::Private(_))), "{host}");
            assert!(answering(&[]).approve(&url, true).unwrap().is_local, "{host}");
        }
    }

    #[test]
    fn their_neighbours_are_public() {
        let addresses = "9.255.255.255 11.0.0.0 100.128.0.0 172.15.255.255 172.32.0.0 192.169.0.0 223.255.255.255 \
                         2001:200::1 2a00::1 ::ffff:11.0.0.0 64:ff9b::b00:0";
        for address in addresses.split_whitespace() {
            assert!(is_public(address.parse().unwrap()), "{address}");
        }
    }

    #[test]
    fn a_name_is_judged_by_its_first_answer() {
        let approved = |addresses: &mut Addresses, url: &str, may_be_local| {
            addresses.approve(&url.parse().unwrap(), may_be_local).map(|approved| approved.addresses)
        };
        let mut rebinding = answering(&[&["10.0.0.1", "11.0.0.1"], &["127.0.0.1"]]);
        assert_eq!(approved(&mut rebinding, "http://a.test", true), Ok(vec!["11.0.0.1:80".parse().unwrap()]));
        assert_eq!(approved(&mut rebinding, "https://a.test", true), Ok(vec!["11.0.0.1:443".parse().unwrap()]));
        assert_eq!(approved(&mut rebinding, "http://b.test", false), Err(WebError::Private("b.test".into())));
        assert_eq!(
            approved(&mut answering(&[&[]]), "http://c.test", true),
            Err(WebError::UnknownHost("c.test".into()))
        );
    }
}
