package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.digest.BuiltinDigests;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.junit.jupiter.api.Test;

/** Inboxes on a real SFTP server. */
class SftpInboxTest extends WatchedFolderTest {
    private final List<String> passwords = new CopyOnWriteArrayList<>();

    private SshServer serve(KeyPair userKey, KeyPair... hostKeys) throws IOException {
        SshServer server = SshServer.setUpDefaultServer();
        server.setHost("127.0.0.1");
        server.setKeyPairProvider(KeyPairProvider.wrap(hostKeys));
        server.setPasswordAuthenticator((_, password, _) -> passwords.add(password) && password.equals(PASSWORD));
        server.setPublickeyAuthenticator((_, key, _) -> KeyUtils.compareKeys(key, userKey.getPublic()));
        server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
        server.setFileSystemFactory(new VirtualFileSystemFactory(folder));
        server.start();
        return server;
    }

    private String saved(KeyPair key) throws IOException, GeneralSecurityException {
        Path file = folder.resolve("id_ed25519");
        try (OutputStream out = Files.newOutputStream(file)) {
            OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(key, "", null, out);
        }
        return file.toString();
    }

    @Test
    void theFingerprintOfEachOfAServersKeysIsAcceptedAndNoOther() throws Exception {
        KeyPair userKey = KeyUtils.generateKeyPair("ssh-ed25519", 256);
        KeyPair[] hostKeys = {
            KeyUtils.generateKeyPair("ssh-ed25519", 256),
            KeyUtils.generateKeyPair("ecdsa-sha2-nistp256", 256),
            KeyUtils.generateKeyPair("ssh-rsa", 2048)
        };
        String[] fingerprints = Stream.of(hostKeys)
                .map(key -> KeyUtils.getFingerPrint(key.getPublic()))
                .toArray(String[]::new);
        try (SshServer server = serve(userKey, hostKeys)) {
            String source = "sftp://ann@127.0.0.1:" + server.getPort() + "/drop";
            typed = PASSWORD;
            add(source, "--password-stdin").refused("host_key", fingerprints[0]);
            add(source, "--password-stdin", "--host-key", KeyUtils.getFingerPrint(userKey.getPublic()))
                    .refused("host_key", fingerprints);
            for (String wrong : List.of("SHA256:", ".", "nonsense", fingerprints[0].substring(0, 20))) {
                add(source, "--password-stdin", "--host-key", wrong).refused("host_key");
            }
            assertThat(passwords).isEmpty();

            String md5 = KeyUtils.getFingerPrint(BuiltinDigests.md5, hostKeys[1].getPublic());
            for (String right : List.of(fingerprints[0] + ".", fingerprints[1], fingerprints[2], md5)) {
                add(source, "--private-key", saved(userKey), "--host-key", right, "--yes")
                        .ok();
                drop(dropped + ".csv", "n\n" + dropped + "\n");
                assertThat(round()).isEqualTo("1 imported");
            }
        }
    }

    @Test
    void anSftpServerMustShowTheConfirmedKey() throws Exception {
        KeyPair hostKey = KeyUtils.generateKeyPair("ssh-ed25519", 256);
        KeyPair userKey = KeyUtils.generateKeyPair("ssh-ed25519", 256);
        try (SshServer server = serve(userKey, hostKey)) {
            String source = "sftp://ann@127.0.0.1:" + server.getPort() + "/drop";
            String fingerprint = KeyUtils.getFingerPrint(hostKey.getPublic());

            typed = PASSWORD;
            add(source, "--password-stdin").refused("host_key", fingerprint);
            assertThat(passwords).isEmpty();
            add(source + "ped", "--password-stdin", "--host-key", fingerprint).refused("not_found");
            add(source, "--host-key", fingerprint).refused("connection", "did not let the user in");
            Run added = add(source, "--password-stdin", "--host-key", fingerprint, "--quiet", "1s")
                    .ok();
            drop("città *.csv", "n\n1\n");
            assertThat(round()).isEqualTo("1 waiting");
            Thread.sleep(1001);
            assertThat(round()).isEqualTo("1 imported");
            assertThat(added.out()
                            + json("inbox", "list").out()
                            + new String(Files.readAllBytes(home().resolve("state.sqlite")), UTF_8))
                    .doesNotContain(PASSWORD);

            add(source, "--private-key", saved(userKey), "--host-key", fingerprint, "--quiet", "0s", "--yes")
                    .ok();
            drop("b.csv", "n\n2\n");
            assertThat(round()).isEqualTo("1 imported");
            assertThat(rows()).containsExactly("1", "2");

            server.setKeyPairProvider(KeyPairProvider.wrap(userKey));
            assertThat(json("inbox", "run", "in").json().at("/problem/code").asString())
                    .isEqualTo("host_key");
        }
    }
}
