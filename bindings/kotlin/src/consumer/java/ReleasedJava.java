// PackageTest compiles this against the jar. It calls only what version 0.1.0 had, in the way that Java has to.
package consumer;

import codexsurface.CodexException;
import codexsurface.CodexJsonKt;
import codexsurface.Conversation;
import codexsurface.ErrorCode;
import codexsurface.PlanDelta;
import codexsurface.Position;
import codexsurface.SendOptions;
import codexsurface.SubscribeOptions;
import codexsurface.Subscription;
import kotlin.Unit;
import kotlin.coroutines.Continuation;

public class ReleasedJava {
    public static void main(String[] arguments) {
        PlanDelta plan = new PlanDelta("item", "a", "a").copy("item", "b", "ab");
        SubscribeOptions since = new SubscribeOptions(null).copy(new Position("stream", 7));
        SendOptions options = new SendOptions(null, null, null, null, null, null, null, null);
        String json = CodexJsonKt.getCodexJson().encodeToString(SendOptions.Companion.serializer(), options);
        CodexException error = new CodexException(ErrorCode.CLOSED, "closed", null, null, null);
        String line = plan.component3() + " " + since.getSince().getSeq() + " " + json + " " + error.getMessage();
        Subscription subscription = () -> System.out.println(line);
        subscription.close();
    }

    static void follow(Conversation conversation, Continuation<Unit> done) {
        conversation.subscribe(null, (notification, next) -> Unit.INSTANCE);
        conversation.notifications(null);
        conversation.interrupt(done);
    }
}
