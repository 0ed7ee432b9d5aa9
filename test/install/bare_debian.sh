#!/usr/bin/env bash
# Follows the README, with the last commit, on a Debian that has nothing but make: as a user with sudo, as root, and
# from the .deb. It needs root. DEBIAN_MIRROR and DEBIAN_SUITE default to those that this machine's apt uses.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"

((EUID == 0)) || fail 'debootstrap and chroot need root.'

# apt_source LABEL: the address and the suite.
# shellcheck disable=SC2016 # The fields are apt's.
apt_source() { apt-get indextargets --format '$(REPO_URI) $(CODENAME)' "Label: $1" | sort -u; }

read -r mirror suite < <(apt_source Debian) || true
read -r security _ < <(apt_source Debian-Security) || true
mirror=${DEBIAN_MIRROR:-$mirror}
suite=${DEBIAN_SUITE:-$suite}
[[ $mirror && $suite ]] || fail 'apt knows no Debian mirror here. Set DEBIAN_MIRROR and DEBIAN_SUITE.'

work=$(mktemp -d /tmp/merit-debian.XXXXXX)
trap 'rm -rf --one-file-system "$work"' EXIT

# Mounts and processes live in namespaces of their own, so none outlasts its command.
contained() { unshare --mount --pid --fork --kill-child "$@"; }

# on SYSTEM COMMANDS: runs them as that system's root, in /merit.
on() {
  # shellcheck disable=SC2016 # For the inner shell.
  contained env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive sh -ec '
    mount --bind "$1" "$1"
    mount -t proc proc "$1/proc"
    mount -t tmpfs tmpfs "$1/dev/shm"
    mount -t devpts -o newinstance devpts "$1/dev/pts"
    chroot "$1" bash -euo pipefail -c "cd /merit; $2"' sh "$work/$1" "$2" </dev/null
}

# On the cluster that Debian's package made, through its socket alone.
first_example() {
  # shellcheck disable=SC2016 # For the inner shell.
  on "$1" 'pg_ctlcluster "$(ls /etc/postgresql)" main start -o "-c listen_addresses="
    runuser -u postgres test/install/first_example.sh <README.md'
}

heading 'making a bare Debian'
contained debootstrap --variant=minbase --include=make "$suite" "$work/user" "$mirror" >/dev/null
[[ -z $security ]] || echo "deb $security $suite-security main" >>"$work/user/etc/apt/sources.list"
cp /etc/hosts /etc/resolv.conf "$work/user/etc"
apt-config dump Acquire::Check-Valid-Until Acquire::Check-Date Acquire::http::Proxy >"$work/user/etc/apt/apt.conf"
echo force-unsafe-io >"$work/user/etc/dpkg/dpkg.cfg.d/no-fsync"
# No package may start its service, which would listen on this machine's ports.
install <(printf '#!/bin/sh\nexit 101\n') "$work/user/usr/sbin/policy-rc.d"
git clone -q "file://$PWD" "$work/user/merit"
cp -a "$work/user" "$work/root"
cp -a "$work/user" "$work/package"

heading 'a user with sudo: make demo, and an install'
on user 'apt-get update -qq; apt-get install -qq sudo >/dev/null
  useradd --create-home user; echo "user ALL = NOPASSWD: ALL" >/etc/sudoers.d/user; chown -R user: .
  runuser -u user -- sh -ec "make demo; make; sudo make install; make package; ! find . -user root | grep ."'
first_example user

heading 'the package, with no build tool'
cp "$work"/user/merit/build/*.deb "$work/package/tmp/merit.deb"
on package 'apt-get update -qq; apt-get install -qq --no-install-recommends /tmp/merit.deb >/dev/null'
first_example package
on package 'apt-get remove -qq "postgresql-*-merit" >/dev/null; ! find /usr /etc -name "merit*" | grep .'

# The user's objects are kept, to save compiling them twice. This system still has to install its own packages.
heading 'root, with no sudo: make test and make demo'
on user 'make uninstall; ! find /usr -name "merit*" | grep .'
cp -r --preserve=timestamps,mode "$work/user/merit/build" "$work/root/merit"
on root 'make test; make demo'
heading 'Nothing was missing.'
