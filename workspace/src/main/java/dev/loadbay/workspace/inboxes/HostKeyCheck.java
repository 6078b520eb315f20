package dev.loadbay.workspace.inboxes;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import java.net.SocketAddress;
import java.security.PublicKey;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.sshd.client.keyverifier.ServerKeyVerifier;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.common.signature.Signature;
import org.jspecify.annotations.Nullable;

/**
 * Accepts the host key that has one fingerprint. A server has a key of each of several types and shows one to a
 * connection, and a fingerprint does not tell its type. So each further connection asks for the types not yet shown.
 */
final class HostKeyCheck implements ServerKeyVerifier {
    /** The types of the fingerprints that have matched. Servers hold it against a client that often leaves before logging in. */
    private static final Map<String, String> KNOWN_TYPES = new ConcurrentHashMap<>();

    private final @Nullable String expected;
    private final List<PublicKey> others = new CopyOnWriteArrayList<>();
    private volatile boolean matched;

    /** {@code fingerprint} is as ssh shows it, with or without the full stop that follows it there. */
    HostKeyCheck(@Nullable String fingerprint) {
        expected = fingerprint == null ? null : fingerprint.strip().replaceFirst("[.=]+$", "");
    }

    @Override
    public boolean verifyServerKey(ClientSession session, SocketAddress address, PublicKey key) {
        if (expected != null && KeyUtils.checkFingerPrint(expected, key).getKey()) {
            KNOWN_TYPES.put(expected, KeyUtils.getKeyType(key));
            matched = true;
            return true;
        }
        others.add(key);
        return false;
    }

    boolean hasMatched() {
        return matched;
    }

    /** How many keys the server has shown that are not the expected one. */
    int countOthers() {
        return others.size();
    }

    /** The algorithms for the next connection. Like ssh, it likes Ed25519 best, and shows plain keys' fingerprints. */
    List<NamedFactory<Signature>> untried(List<NamedFactory<Signature>> algorithms) {
        String likeliest = expected == null ? null : KNOWN_TYPES.get(expected);
        List<String> shown = others.stream().map(KeyUtils::getKeyType).toList();
        return algorithms.stream()
                .filter(algorithm -> !shown.contains(typeOf(algorithm)))
                .sorted(Comparator.comparing(
                                (NamedFactory<Signature> one) -> !typeOf(one).equals(likeliest))
                        .thenComparing(one -> !typeOf(one).equals(KeyPairProvider.SSH_ED25519))
                        .thenComparing(one -> KeyUtils.isCertificateAlgorithm(one.getName())))
                .toList();
    }

    private static String typeOf(NamedFactory<Signature> algorithm) {
        return KeyUtils.getCanonicalKeyType(algorithm.getName());
    }

    /** For a server that has shown only other keys. */
    Refusal refusal(String host) {
        if (expected == null) {
            PublicKey key = others.getFirst();
            return new Question(
                            Code.HOST_KEY,
                            "The key of " + host + " has the fingerprint " + described(key)
                                    + ". Compare it with what the server's owner says.",
                            new Question.Answer("host-key", KeyUtils.getFingerPrint(key), "trust that key"))
                    .refusal();
        }
        return new Refusal(
                Code.HOST_KEY,
                "No key of " + host + " has the fingerprint " + expected + ", so nothing was sent to it. It shows "
                        + others.stream().map(HostKeyCheck::described).collect(joining(", "))
                        + ". If its owner confirms one of these, save the inbox with that.");
    }

    private static String described(PublicKey key) {
        return KeyUtils.getFingerPrint(key) + " (" + KeyUtils.getKeyType(key) + ")";
    }
}
