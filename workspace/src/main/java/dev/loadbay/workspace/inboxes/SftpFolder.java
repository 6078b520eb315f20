package dev.loadbay.workspace.inboxes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.inboxes.WatchedFolder.Found;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.auth.keyboard.UserAuthKeyboardInteractiveFactory;
import org.apache.sshd.client.auth.password.UserAuthPasswordFactory;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClientFactory;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.common.SftpException;

/** A folder on an SFTP server. No password or key is offered before the server has shown the host key that is expected. */
record SftpFolder(String source, SshClient client, SftpClient sftp, String folder) implements WatchedFolder {
    private static final Pattern URL = Pattern.compile(
            "sftp://(?<user>[^:/\\p{Cc}]+)@(?<host>[\\w.-]+|\\[[\\p{XDigit}:]+])(?::(?<port>[1-5]?\\d{1,4}|6[0-5]\\d{3}))?(?<path>/\\P{Cc}*)?");
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int MOST_HOST_KEYS = 10;

    static SftpFolder connect(String source, Inbox.Login login) {
        Matcher url = URL.matcher(source);
        if (!url.matches()) {
            throw new Refusal(
                    Code.USAGE, "An SFTP folder is written sftp://USER@HOST:PORT/PATH, with no password in it.");
        }
        List<KeyPair> keys = keys(login);
        HostKeyCheck check = new HostKeyCheck(login.hostKey());
        while (true) {
            int shownBefore = check.countOthers();
            try {
                return connect(source, url, login, keys, check);
            } catch (IOException | RuntimeException failure) {
                if (check.hasMatched()) {
                    throw new Refusal(
                            Code.CONNECTION,
                            source + " did not let the user in. Check the name, and the password or key.",
                            failure);
                }
                if (check.countOthers() == 0) {
                    throw new Refusal(Code.CONNECTION, source + " does not answer. Check its host and port.", failure);
                }
                if (login.hostKey() == null || check.countOthers() == shownBefore || shownBefore == MOST_HOST_KEYS) {
                    throw check.refusal(url.group("host"));
                }
            }
        }
    }

    private static SftpFolder connect(
            String source, Matcher url, Inbox.Login login, List<KeyPair> keys, HostKeyCheck check) throws IOException {
        SshClient client = SshClient.setUpDefaultClient();
        // The settings and keys of the user who runs Loadbay have no say.
        client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        client.setServerKeyVerifier(check);
        // The user's key may be of a type that is no longer asked of the server.
        client.setUserAuthFactories(List.of(
                new UserAuthPublicKeyFactory(client.getSignatureFactories()),
                UserAuthKeyboardInteractiveFactory.INSTANCE,
                UserAuthPasswordFactory.INSTANCE));
        client.setSignatureFactories(check.untried(client.getSignatureFactories()));
        // A server's wait for a long import to end is no idleness.
        CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, PATIENCE);
        client.start();
        try {
            ClientSession session = client.connect(
                            url.group("user"),
                            url.group("host"),
                            Integer.parseInt(requireNonNullElse(url.group("port"), "22")))
                    .verify(PATIENCE)
                    .getSession();
            keys.forEach(session::addPublicKeyIdentity);
            if (keys.isEmpty() && login.password() != null) {
                session.addPasswordIdentity(login.password());
            }
            session.auth().verify(PATIENCE);
            String path = requireNonNullElse(url.group("path"), "/~").replaceFirst("^/~(?=/|$)", ".");
            return new SftpFolder(
                    source,
                    client,
                    SftpClientFactory.instance().createSftpClient(session),
                    path.endsWith("/") ? path : path + "/");
        } catch (IOException | RuntimeException failure) {
            client.stop();
            throw failure;
        }
    }

    private static List<KeyPair> keys(Inbox.Login login) {
        if (login.privateKey() == null) {
            return List.of();
        }
        try {
            return List.of(SecurityUtils.loadKeyPairIdentities(
                            null,
                            NamedResource.ofName("key"),
                            new ByteArrayInputStream(login.privateKey().getBytes(UTF_8)),
                            FilePasswordProvider.of(login.password()))
                    .iterator()
                    .next());
        } catch (IOException | GeneralSecurityException | RuntimeException _) {
            throw new Refusal(
                    Code.USAGE,
                    "The private key cannot be read. Give a key in OpenSSH's or PEM format, and its passphrase as the password.");
        }
    }

    @Override
    public void list(Consumer<Found> action) {
        try {
            for (SftpClient.DirEntry entry : sftp.readDir(folder)) {
                String name = entry.getFilename();
                SftpClient.Attributes facts = entry.getAttributes();
                if (facts.isRegularFile() && !name.contains("/")) {
                    action.accept(new Found(
                            name,
                            facts.getSize(),
                            facts.getModifyTime() == null
                                    ? Instant.EPOCH
                                    : facts.getModifyTime().toInstant(),
                            version(facts),
                            (copy, job) -> fetch(folder + name, version(facts), copy, job)));
                }
            }
        } catch (UncheckedIOException failure) {
            throw refusal(requireNonNull(failure.getCause()));
        } catch (IOException failure) {
            throw refusal(failure);
        }
    }

    private static String version(SftpClient.Attributes facts) {
        return facts.getSize() + " " + facts.getModifyTime();
    }

    private void fetch(String path, String version, Path copy, Job job) {
        try (InputStream bytes = sftp.read(path)) {
            job.copy(bytes, copy);
            if (!version(sftp.stat(path)).equals(version)) {
                throw WatchedFolder.changed();
            }
        } catch (IOException failure) {
            throw refusal(failure);
        }
    }

    private Refusal refusal(IOException failure) {
        return failure instanceof SftpException refused
                ? new Refusal(
                        refused.getStatus() == SftpConstants.SSH_FX_NO_SUCH_FILE ? Code.NOT_FOUND : Code.PERMISSION,
                        source + " cannot be read: " + refused.getMessage() + ". Check the path and the user's rights.",
                        failure)
                : new Refusal(Code.CONNECTION, "Reading from " + source + " failed: " + failure.getMessage(), failure);
    }

    /** Another machine's clock proves nothing. */
    @Override
    public boolean isSettled(Found file, Duration quiet) {
        return quiet.isZero();
    }

    @Override
    public void close() {
        client.stop();
    }
}
